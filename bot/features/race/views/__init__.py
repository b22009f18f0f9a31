"""How races look."""
