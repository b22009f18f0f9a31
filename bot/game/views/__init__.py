"""The board, and the terms that every message shares."""
