"""How many cards ahead a player seems to plan."""
