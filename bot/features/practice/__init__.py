"""/escalator: dealing an unranked game, or bringing one back."""
