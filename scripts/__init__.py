"""Tools for maintainers. The bot does not need them to run."""
