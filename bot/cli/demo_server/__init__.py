"""`escalator-bot demo`: the real bot on a simulated server, among computer players."""
