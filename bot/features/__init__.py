"""What a player or an admin would name. A small one is a module, and a large one a package."""

# A feature may use only those before it.
FEATURES = (
    "practice",
    "daily",
    "coach",
    "puzzle",
    "lesson",
    "challenge",
    "race",
    "together",
    "standings",
    "compare",
    "stats",
    "server",
    "reminder",
    "settings",
    "help",
)
