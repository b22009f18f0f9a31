"""Writing in a player's language, and reading what people type."""

LONGEST_TYPED = 100  # characters in an option
