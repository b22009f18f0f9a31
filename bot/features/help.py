"""The home screen of /escalator-help, with a button for each way to play."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.daily.views import daily_button
from bot.features.lesson import contact_line, learn_button
from bot.features.practice import PLAY
from bot.features.puzzle.views import puzzle_button
from bot.features.race.views import START
from bot.features.settings import OPEN_SETTINGS
from bot.features.standings.views import standings_button
from bot.features.stats.views import STATS
from bot.game.buttons import HELP
from bot.game.views.controls import fit_in_a_row
from bot.game.wiring import Feature
from bot.platform.discord.messages import SPACER, Button, Message, embed
from bot.text.language import _


def home(contact: str | None) -> Message:
    lines = [
        _("Clear a pyramid of cards, one rank up or down at a time."),
        SPACER,
        _("`/escalator` deals a game or brings yours back. `/escalator-daily` is ranked."),
        _("`/escalator-puzzle` takes a minute, and `/escalator-race` is for friends."),
        SPACER,
        contact_line(contact),
    ]
    play = Button(_("Play"), PLAY(), style=ButtonStyle.primary)
    daily = replace(daily_button(), label=_("Daily"), style=ButtonStyle.secondary)
    race = Button(_("Race"), START())
    stats = Button(_("Stats"), STATS())
    settings = Button(_("Settings"), OPEN_SETTINGS())
    help_buttons = [Button(_("Rules"), HELP()), learn_button()]
    rest = [[race, standings_button(), stats], [settings, *help_buttons]]
    if not all(map(fit_in_a_row, rest)):
        rest = [[race, standings_button()], [stats, settings], help_buttons]
    rows = [[play, daily, puzzle_button()], *rest]
    # This goes outside the embed, because those who need it cannot see embeds.
    pointer = _("-# Buttons but no board? Choose **Plain** in `/escalator-settings`.")
    return Message(pointer, embed=embed(_("Escalator"), lines), rows=rows)


FEATURE = Feature(install=lambda services: None)
