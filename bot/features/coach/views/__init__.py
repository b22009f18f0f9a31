"""How hints and reviews look."""
