"""A race's public post and its private table. While it runs, they show no card or number."""

import math
from datetime import UTC, datetime
from functools import partial

from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.race.model import Race, Racer, RaceStandings
from bot.features.race.views import buttons
from bot.features.race.views.wording import how_the_result_comes
from bot.game.views import terms
from bot.game.views.pages import page_buttons
from bot.platform.discord.messages import BLURPLE, GOLD, SPACER, Button, Message, countdown, embed
from bot.text.language import _, language_for, ngettext, using_language
from bot.text.names import escape, first_few

LISTED = 10
BLOCKS = 5
NAMED_WINNERS = 3
_REFRESH_BUTTON = 2  # after Previous and Next, so that its custom id differs from theirs


def join_button(race: int) -> Button:
    return Button(_("Join"), buttons.JOIN(race), style=ButtonStyle.primary)


def _message(race: Race, lines: list[str], rows: list[list[Button]]) -> Message:
    title, colour = (_("Race over"), GOLD) if race.ended else (_("Race"), BLURPLE)
    footer = terms.join_labels(_(terms.MODES[race.mode]), _(terms.DIFFICULTIES[race.difficulty]))
    if race.ended:  # its number is long, so it has a line of its own
        title = "\n".join([title, _("Deal #{number}", number=race.deal)])
    return Message(embed=embed(title, lines, colour).set_footer(text=footer), rows=rows)


def _unlisted(racers: list[Racer]) -> list[str]:
    more = len(racers) - LISTED
    return [ngettext("and {count} more", "and {count} more", more)] if more > 0 else []


def _row(racer: Racer, standings: RaceStandings, viewer: int | None) -> terms.TableRow:
    race = standings.race
    who = escape(racer.name)
    lane = ""
    if race.ended:
        minutes, seconds = divmod(race.milliseconds_taken(racer) // 1000, 60)
        tied = any(other.score == racer.score and other is not racer for other in standings.racers)
        star = " ⭐" * (racer.score == race.best)
        who = terms.join_labels(who + star, tied and f"{minutes}:{seconds:02}")
    else:
        full = racer.cleared * BLOCKS // PLACES
        lane = f" {'█' * full}{'░' * (BLOCKS - full)}"
        who = "🏁 " * racer.finished + who
    return terms.TableRow(
        rank=standings.place_of(racer.player) or 0,
        score=racer.score,
        lane=lane,
        who=who + " 👈" * (racer.player == viewer),
    )


def _rows(racers: list[Racer], standings: RaceStandings, viewer: int | None = None) -> list[str]:
    return terms.score_rows([_row(racer, standings, viewer) for racer in racers])


def _column_names(standings: RaceStandings) -> str:
    scores = [racer.score for racer in standings.racers]
    has_tie = len(set(scores)) < len(scores)
    last = (has_tie and _("time")) if standings.race.ended else _("cards cleared")
    names = terms.join_labels(_("Place · points"), last)
    return f"*{names}*"


def _running(standings: RaceStandings) -> Message:
    race = standings.race
    racers = standings.racers
    ends = countdown(datetime.fromtimestamp(race.ends_at, UTC))
    lines = [_("One try each, and the best score wins. It ends {when}.", when=ends)]
    lines.append(_column_names(standings) if racers else SPACER)
    lines += [*_rows(racers[:LISTED], standings), *_unlisted(racers)]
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
        lines += how_the_result_comes(standings)
    else:
        lines.append(_("*Nobody has joined yet.*"))
    last = [join_button(race.id), Button(_("End race"), buttons.END(race.id))]
    # With no right to edit the post, the bot can change it only in answer to a press.
    above = [] if race.editable else [Button(_("Refresh"), buttons.REFRESH(race.id))]
    above += _table_button(standings)
    return _message(race, lines, [above, last] if above else [last])


def _headline(standings: RaceStandings) -> str:
    if standings.race.cancelled:
        return _("An admin ended this race, so it has no winner.")
    racers = standings.racers
    if winners := [racer.name for racer in racers if racer.won]:
        names = first_few(winners, NAMED_WINNERS)
        return ngettext("**{names}** wins!", "**{names}** win!", len(winners), names=names)
    if len(racers) == 1 and racers[0].place == 1:
        return _("No winner: that takes two racers.")
    return _("No winner.") if racers else _("Nobody raced.")


def _final(standings: RaceStandings) -> Message:
    race = standings.race
    racers = standings.racers
    lines = [_headline(standings)]
    if racers:
        lines += [
            _column_names(standings),
            *_rows(racers[:LISTED], standings),
            *_unlisted(racers),
        ]
        lines += [SPACER, _("The best possible was **{best}**.", best=race.best)]
    # The final post replaces the live one with no warning, so harmless Review goes where Join was.
    harmless = [_review_button(standings), *_table_button(standings)]
    return _message(race, lines, [[_rematch_button(race), _result_button(standings)], harmless])


def _rematch_button(race: Race) -> Button:
    return Button(_("Rematch"), buttons.REMATCH(race.id), style=ButtonStyle.primary)


def _has_games(standings: RaceStandings) -> bool:
    return bool(standings.racers) or standings.race.cancelled


def _result_button(standings: RaceStandings) -> Button:
    """A racer's end screen was drawn while the race ran. This draws it as it is now."""
    return Button(_("Result"), buttons.RESULT(standings.race.id), enabled=_has_games(standings))


def _review_button(standings: RaceStandings) -> Button:
    return Button(_("Review"), buttons.REVIEW(standings.race.id), enabled=_has_games(standings))


def _table_button(standings: RaceStandings) -> list[Button]:
    """A way to the full table, if the post does not list everyone."""
    is_cut_short = len(standings.racers) > LISTED
    return [Button(_("Standings"), buttons.TABLE(standings.race.id))] if is_cut_short else []


def table(standings: RaceStandings, viewer: int, page: int = 0) -> Message:
    """One page of every racer, with the viewer's own row, in the viewer's own language."""
    race = standings.race
    racers = standings.racers
    pages = max(math.ceil(len(racers) / LISTED), 1)
    page = min(page, pages - 1)
    listed = racers[page * LISTED :][:LISTED]
    if race.ended:
        lines = [_headline(standings)]
    else:
        lines = [
            _("The race ends {when}.", when=countdown(datetime.fromtimestamp(race.ends_at, UTC)))
        ]
    own = [racer for racer in racers if racer.player == viewer and racer not in listed]
    for group in filter(None, (listed, own)):
        lines.append(_column_names(standings) if group is listed else SPACER)
        lines += _rows(group, standings, viewer)
    paging = [page_buttons(page, pages, partial(buttons.TABLE_PAGE, race.id))] if pages > 1 else []
    if not race.ended:
        refresh = Button(_("Refresh"), buttons.TABLE_PAGE(race.id, page, _REFRESH_BUTTON))
        return _message(race, lines, [*paging, [refresh]])
    own_game = [_result_button(standings), _review_button(standings)]
    rematch = [_rematch_button(race)]
    # Rematch keeps out of the rows of the buttons that lead here.
    return _message(race, lines, [rematch, own_game, *paging] if paging else [own_game, rematch])


def post(standings: RaceStandings) -> Message:
    with using_language(language_for(standings.race.language)):
        return _final(standings) if standings.race.ended else _running(standings)


def result(standings: RaceStandings) -> Message:
    """The one reply to a race's post, which by then is far up the channel."""
    with using_language(language_for(standings.race.language)):
        winners = [racer for racer in standings.racers if racer.won]
        score = terms.points(winners[0].score) if winners else None
        return Message(terms.join_labels(f"🏁 {_('Race over')}", _headline(standings), score))


def asking_to_end(race: int) -> Message:
    question = _("**End this race now?** Unfinished games count as they stand, unless you void it.")
    with_results = Button(
        _("End with results"), buttons.END_WITH_RESULTS(race), style=ButtonStyle.primary
    )
    void = Button(_("Void it"), buttons.VOID(race), style=ButtonStyle.danger)
    return Message(
        question, rows=[[with_results, void], [Button(_("Cancel"), buttons.KEEP_RACING())]]
    )


def has_ended(standings: RaceStandings) -> Message:
    return Message(_headline(standings))


def rematch_is_on(race: int) -> Message:
    return Message(
        _("The rematch has already begun."),
        rows=[[Button(_("Standings"), buttons.TABLE(race))], [join_button(race)]],
    )
