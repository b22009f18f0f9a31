"""The Discord client: connecting, routing interactions, sending posts, and periodic tasks."""
