"""The one public message of a race. While it runs, it shows no card and no number."""

from dataclasses import replace
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.race import buttons
from bot.features.race.model import Race, Racer, RaceStandings
from bot.game.buttons import CANCEL
from bot.game.views import terms
from bot.platform.discord.messages import BLURPLE, GOLD, SPACER, Button, Message, countdown, embed
from bot.text.language import _, language_for, ngettext, using_language
from bot.text.names import escape, first_few

LISTED = 10
BLOCKS = 7
NAMED_WINNERS = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def join_button(race: int) -> Button:
    return Button(_("Join"), buttons.JOIN(race), style=ButtonStyle.primary)


def _message(race: Race, lines: list[str], rows: list[list[Button]]) -> Message:
    title, colour = (_("Race over"), GOLD) if race.ended else (_("Race"), BLURPLE)
    footer = terms.join_labels(
        _(terms.MODES[race.mode]),
        _(terms.DIFFICULTIES[race.difficulty]),
        bool(race.ended) and _("Deal #{number}", number=race.deal),
    )
    return Message(embed=embed(title, lines, colour).set_footer(text=footer), rows=rows)


def _unlisted(racers: list[Racer]) -> list[str]:
    more = len(racers) - LISTED
    return [ngettext("and {count} more", "and {count} more", more)] if more > 0 else []


def _progress_line(racer: Racer) -> str:
    full = racer.cleared * BLOCKS // PLACES
    lane = f"`{'█' * full}{'░' * (BLOCKS - full)} {racer.score:>4}`"
    return f"{lane} {'🏁 ' if racer.finished else ''}{escape(racer.name)}"


def _running(standings: RaceStandings) -> Message:
    race = standings.race
    racers = standings.racers
    ends = countdown(datetime.fromtimestamp(race.ends_at, UTC))
    lines = [_("One try each, and the best score wins. It ends {when}.", when=ends), SPACER]
    lines += [*map(_progress_line, racers[:LISTED]), *_unlisted(racers)]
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


def _result(racer: Racer, standings: RaceStandings) -> str:
    minutes, seconds = divmod(standings.race.milliseconds_taken(racer) // 1000, 60)
    tied = any(other.score == racer.score and other is not racer for other in standings.racers)
    share = terms.share_of(racer.score, standings.race.best)
    medal = _MEDALS.get(racer.place or 0) if len(standings.racers) > 1 else None
    who = f"{medal or f'`{racer.place}.`'} **{racer.score}** {escape(racer.name)}"
    return terms.join_labels(
        who,
        "⭐" if racer.score == standings.race.best else share,
        tied and f"{minutes}:{seconds:02}",
    )


def _headline(racers: list[Racer]) -> str:
    if winners := [racer.name for racer in racers if racer.won]:
        names = first_few(winners, NAMED_WINNERS)
        return ngettext("**{names}** wins!", "**{names}** win!", len(winners), names=names)
    if len(racers) == 1 and racers[0].place == 1:
        return _("No winner: that takes two racers.")
    return _("No winner.") if racers else _("Nobody raced.")


def _final(standings: RaceStandings) -> Message:
    race = standings.race
    racers = standings.racers
    lines = [_headline(racers)]
    if racers:
        lines += [
            SPACER,
            *(_result(racer, standings) for racer in racers[:LISTED]),
            *_unlisted(racers),
        ]
        lines += [SPACER, _("The best possible was **{best}**.", best=race.best)]
    rematch = Button(_("Rematch"), buttons.REMATCH(race.id), style=ButtonStyle.primary)
    # The final post replaces the live one with no warning, so harmless Review goes where Join was.
    review = Button(_("Review"), buttons.REVIEW(race.id), enabled=bool(racers))
    return _message(race, lines, [[rematch], [review]])


def private_copy(standings: RaceStandings) -> Message:
    """The race's post without its buttons, in the viewer's own language."""
    return replace((_final if standings.race.ended else _running)(standings), rows=[])


def post(standings: RaceStandings) -> Message:
    with using_language(language_for(standings.race.language)):
        return _final(standings) if standings.race.ended else _running(standings)


def rematch_is_on(race: int) -> Message:
    return Message(
        _("The rematch has already begun."),
        rows=[[join_button(race)], [Button(_("Cancel"), CANCEL())]],
    )
