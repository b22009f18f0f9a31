"""/escalator: unranked games, and the help page."""
