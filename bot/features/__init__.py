"""One package for each feature. Its cog, if it needs one, has the same name in `cogs`."""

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
    "division",
    "history",
    "look_ahead",
    "stats",
    "departure",
    "recap",
    "champion",
    "panel",
    "reminder",
    "admin",
    "welcome",
    "account",
    "home",
)
