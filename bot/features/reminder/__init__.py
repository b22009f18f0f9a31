"""A DM at an hour that a player picks, on days when they have not played."""
