"""Drawing the table as a PNG. These modules load Pillow, so they are imported only when used."""
