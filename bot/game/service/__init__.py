"""Dealing, playing and ending a game. Services take ids, return frozen values and hold no text."""
