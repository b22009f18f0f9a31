"""Dealing practice games."""
