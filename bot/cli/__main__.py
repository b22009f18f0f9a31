"""`python -m bot.cli`, which is how the launcher starts the command."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="escalator-bot")
