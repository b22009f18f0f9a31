"""The one public message of a race. While it runs, it shows no card and no number."""

from contextlib import suppress
from datetime import UTC, datetime

import discord
from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.race import buttons
from bot.features.race.model import Field, Race, RaceGone, Racer
from bot.features.race.service.fields import Fields
from bot.features.race.service.reach import Reach
from bot.game.buttons import CANCEL
from bot.game.views import terms
from bot.platform.discord.courier import Errand
from bot.platform.discord.messages import BLURPLE, GOLD, SPACER, Button, Message, countdown, embed
from bot.text.language import _, language_for, ngettext, speaking
from bot.text.names import escape, first_few

LISTED, BLOCKS, NAMED_WINNERS = 10, 7, 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNKNOWN_MESSAGE = 10008


def join_button(race: int) -> Button:
    return Button(_("Join"), buttons.JOIN(race), ButtonStyle.primary)


def _message(race: Race, lines: list[str], rows: list[list[Button]]) -> Message:
    title, colour = (_("Race over"), GOLD) if race.ended else (_("Race"), BLURPLE)
    footer = terms.dotted(
        _(terms.MODES[race.mode]),
        _(terms.DIFFICULTIES[race.difficulty]),
        bool(race.ended) and _("Deal #{number}", number=race.deal),
    )
    return Message(embed=embed(title, lines, colour).set_footer(text=footer), rows=rows)


def _unlisted(racers: list[Racer]) -> list[str]:
    more = len(racers) - LISTED
    return [ngettext("and {count} more", "and {count} more", more)] if more > 0 else []


def _lane(racer: Racer) -> str:
    full = racer.cleared * BLOCKS // PLACES
    lane = f"`{'█' * full}{'░' * (BLOCKS - full)} {racer.score:>4}`"
    return f"{lane} {'🏁 ' * racer.finished}{escape(racer.name)}"


def _running(field: Field) -> Message:
    race, racers = field
    ends = countdown(datetime.fromtimestamp(race.ends_at, UTC))
    lines = [_("One try each, and the best score wins. It ends {when}.", when=ends), SPACER]
    lines += [*map(_lane, racers[:LISTED]), *_unlisted(racers)]
    if racers:
        done = sum(racer.finished for racer in racers)
        lines.append(
            ngettext(
                "🏁 {done} of {count} finished",
                "🏁 {done} of {count} finished",
                len(racers),
                done=done,
            )
        )
    else:
        lines.append(_("*Nobody has joined yet.*"))
    last = [join_button(race.id), Button(_("End race"), buttons.END(race.id))]
    # With no right to edit the post, the bot can change it only in answer to a press.
    refresh = [] if race.editable else [[Button(_("Refresh"), buttons.REFRESH(race.id))]]
    return _message(race, lines, [*refresh, last])


def _result(racer: Racer, field: Field) -> str:
    minutes, seconds = divmod(racer.milliseconds // 1000, 60)
    tied = any(other.score == racer.score and other is not racer for other in field.racers)
    share = terms.share_of(racer.score, field.race.best)
    medal = _MEDALS.get(racer.place or 0) if len(field.racers) > 1 else None
    who = f"{medal or f'`{racer.place}.`'} **{racer.score}** {escape(racer.name)}"
    return terms.dotted(
        who, "⭐" if racer.score == field.race.best else share, tied and f"{minutes}:{seconds:02}"
    )


def _headline(racers: list[Racer]) -> str:
    if winners := [racer.name for racer in racers if racer.won]:
        names = first_few(winners, NAMED_WINNERS)
        return ngettext("**{names}** wins!", "**{names}** win!", len(winners), names=names)
    if len(racers) == 1 and racers[0].place == 1:
        return _("No winner: that takes two racers.")
    return _("No winner.") if racers else _("Nobody raced.")


def _final(field: Field) -> Message:
    race, racers = field
    lines = [_headline(racers)]
    if racers:
        lines += [SPACER, *(_result(racer, field) for racer in racers[:LISTED]), *_unlisted(racers)]
        lines += [SPACER, _("The best possible was **{best}**.", best=race.best)]
    rematch = Button(_("Rematch"), buttons.REMATCH(race.id), ButtonStyle.primary)
    # It arrives unasked where Join was, so what lies there must be harmless.
    review = Button(_("Review"), buttons.REVIEW(race.id), enabled=bool(racers))
    return _message(race, lines, [[rematch], [review]])


def private_copy(field: Field) -> Message:
    return (_final if field.race.ended else _running)(field)._replace(rows=[])


def post(field: Field) -> Message:
    with speaking(language_for(field.race.language)):
        return _final(field) if field.race.ended else _running(field)


def rematch_is_on(race: int) -> Message:
    return Message(
        _("The rematch has already begun."),
        rows=[[join_button(race)], [Button(_("Cancel"), CANCEL())]],
    )


async def update_post(fields: Fields, reach: Reach, errand: Errand) -> None:
    with suppress(RaceGone):
        race, racers = field = await fields.of(errand.subject)
        if race.message and race.editable:
            try:
                await errand.edit(race.channel, race.message, post(field))
                return
            except (discord.Forbidden, discord.NotFound) as error:
                if error.code == _UNKNOWN_MESSAGE:
                    raise
                await reach.refused(race.id)
                race = race._replace(editable=False)
        if token := reach.token_of(race):
            message = post(Field(race, racers))
            await errand.edit_through(token, race.message if race.follow_up else None, message)
