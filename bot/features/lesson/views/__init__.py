"""The help page and the lesson's screens."""
