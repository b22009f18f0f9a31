"""Writing in a player's language, and reading what people type."""
