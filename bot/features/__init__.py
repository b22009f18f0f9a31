"""One package for each feature. Its cog, if it needs one, has the same name in `cogs`."""

# A feature may use only those before it.
FEATURES = (
    "practice",
    "daily",
    "lesson",
    "coach",
    "challenge",
    "standings",
    "departure",
    "recap",
    "champion",
    "panel",
    "reminder",
    "admin",
    "account",
)
