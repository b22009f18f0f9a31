"""The Discord client: connecting, routing interactions, and work done on a timer."""
