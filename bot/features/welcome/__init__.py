"""The one welcome that a new server gets, and the one offer to set up its daily post."""
