"""Loading and saving races. Their rules are in `model.Race`."""
