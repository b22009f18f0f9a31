"""What a player or an admin is told when the bot says no."""

import re
from dataclasses import fields, is_dataclass
from datetime import date
from itertools import product

from bot.errors import Refused, Unreadable
from bot.features.server.role_checks import RoleProblem
from tests.support.approved import assert_approved
from tests.support.sources import ROOT

# For each type of field, the values that could be worded differently.
EXAMPLES = {
    bool: [True, False],
    int | None: [1000, None],
    date: [date(2026, 3, 4)],
    list[date]: [[date(2026, 3, 4), date(2026, 4, 3)]],
    list[str]: [[], ["America/Denver", "America/Phoenix"]],
    RoleProblem: list(RoleProblem),
}


def descendants(cls):
    return {each for child in cls.__subclasses__() for each in (child, *descendants(child))}


def examples_of(refusal):
    """No two numbers in one are equal, so that a mix-up would show."""
    own_fields = fields(refusal) if is_dataclass(refusal) else []
    choices = [EXAMPLES.get(field.type, [60 + at]) for at, field in enumerate(own_fields)]
    return [refusal(*values) for values in product(*choices)]


def test_every_refusal_is_worded_as_it_was_when_it_was_approved(services):
    cogs = "".join(path.read_text("utf-8") for path in ROOT.glob("cogs/*.py"))
    # A cog answers these with a board or a button, and not with words alone.
    handled = re.findall(r"except (\w+)", cogs)
    entries = []
    for refusal in descendants(Refused) | descendants(Unreadable):
        if refusal.__name__ not in handled:
            texts = [services.bot.error_handler.explain(each) for each in examples_of(refusal)]
            assert all(texts), refusal
            entries.append("\n".join([f"== {refusal.__name__}", *dict.fromkeys(texts), ""]))
    assert_approved("refusals", "\n".join(sorted(entries)))
