"""Dealing, playing, sharing and looking back on dailies."""
