"""Settings: config.toml, with the environment over it."""
