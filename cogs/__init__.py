"""One cog for the core, and one for each feature that has a command or a button."""
