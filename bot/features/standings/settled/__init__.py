"""Settled results: each finished period is decided once, and stored."""
