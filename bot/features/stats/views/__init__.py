"""How stats look."""
