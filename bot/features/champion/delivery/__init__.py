"""The champion's role, as Discord sees it."""
