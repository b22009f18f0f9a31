"""Working through players' games in the background."""
