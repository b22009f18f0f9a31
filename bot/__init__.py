"""Escalator solitaire for Discord. Every module is internal: see docs/architecture.md."""
