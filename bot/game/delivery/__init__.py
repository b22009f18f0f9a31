"""What the core asks of Discord outside a reply: its emoji, and a server's language."""
