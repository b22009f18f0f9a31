"""`python -m bot.cli`, which is how the launcher starts the command."""

from bot.cli import main

main(prog_name="escalator-bot")
