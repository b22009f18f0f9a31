"""Settling periods, and reading what was settled."""
