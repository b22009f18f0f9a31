"""Dealing, playing and ending a game. Takes ids, returns frozen values, and has no words."""
