"""Giving hints and reviews."""
