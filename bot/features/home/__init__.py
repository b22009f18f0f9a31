"""The home screen, which has a button for each thing that a player can do."""
