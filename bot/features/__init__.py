"""One package for each feature, each with a cog of the same name in `cogs`."""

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
    "admin",
    "account",
)
