"""One cog for each family of commands."""
