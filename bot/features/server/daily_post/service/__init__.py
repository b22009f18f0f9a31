"""When a server's daily post is made and edited, and what it says."""
