"""The report that `doctor` and `selftest` print."""

import click


class Findings:
    """Prints one line for each check, and remembers whether any needs a fix."""

    def __init__(self) -> None:
        self.healthy = True

    def ok(self, subject: str, text: str) -> None:
        click.echo(f"ok    {subject}: {text}")

    def note(self, subject: str, text: str) -> None:
        click.echo(f"note  {subject}: {text}")

    def fix(self, subject: str, text: str) -> None:
        self.healthy = False
        click.echo(f"FIX   {subject}: {text}")
