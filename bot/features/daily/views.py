"""The daily's titles, notes, shared result and refusals."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.daily import model
from bot.game import days
from bot.game.buttons import HELP
from bot.game.model import Board, Style
from bot.game.views import terms
from bot.game.views.board import BoardScreens
from bot.game.views.board_parts import (
    NO_NOTE,
    BoardNote,
    BoardPresentation,
    ButtonSlot,
    Extras,
    deal_title,
    resume_button,
)
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES, Viewer, line_text
from bot.game.views.table import Marks, Table
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import GOLD, GREEN, GREY, Button, Menu, Message, countdown, embed
from bot.text.formats import any_of, short_date, weekday_name
from bot.text.language import N_, _, current_language, ngettext, pgettext
from bot.text.names import escape
from bot.text.typed_dates import AmbiguousDate, DateWords

DAILY = Action("daily", guard_double_tap=True, private_reply=True)
SHARE = Action("share", "game", guard_double_tap=True)
ARCHIVE = Action("archive", "day", private_reply=True)
CHOOSE_DAY = Action("pickday")  # a menu
BEST_LINE = Action("line", "day", guard_double_tap=True, private_reply=True)


BLOCKS = 6
_FULL_RUN = 2 * BLOCKS
_EMPTY = "▫️"
_CARDS_IN_A_ROW = 7


def daily_title(day: days.Day) -> str:
    return _("Daily #{number} · {date}", number=day, date=short_date(days.date_of(day)))


def board_title(board: Board) -> str:
    daily = daily_title(model.day_of(board))
    return daily if board.sealed_until else f"{daily}\n{deal_title(board)}"


def daily_button() -> Button:
    return Button(_("Play today's daily"), DAILY(), style=ButtonStyle.primary)


def what_comes_next(found: model.Outlook) -> str:
    """The streak and the next daily, in one line."""
    coming = _("today's daily is ready")
    if found.next_begins:
        coming = _("next daily {when}", when=countdown(found.next_begins))
    # Translators: the player's streak. It shares one line of a phone with "next daily in 9 hours".
    streak = ngettext("🔥 {count} day", "🔥 {count} days", found.streak)
    return terms.join_labels(found.streak > 0 and streak, coming)


def outlook(found: model.Outlook) -> Extras:
    return Extras(
        last_lines=[what_comes_next(found)],
        buttons={} if found.next_begins else {ButtonSlot.NEXT_TRY: daily_button()},
    )


RANKED_PRESENTATION = BoardPresentation(
    title=board_title,
    tag=N_("ranked"),
    opening=N_("**This is your only try**, with no undo or hints."),
    onlooker_button=daily_button,
)


REPLAY_PRESENTATION = BoardPresentation(
    title=board_title, tag=N_("unranked"), onlooker_button=daily_button
)


def short_daily_button() -> Button:
    """For a row that has two others."""
    return replace(daily_button(), label=_("Daily"))


def share_button(board: Board) -> Button:
    return Button(_("Share"), SHARE(board.game), style=ButtonStyle.primary)


def date_words() -> DateWords:
    """The words that may stand beside a typed weekday in the current language."""
    # Translators: each word that people type beside a weekday to mean the one before, as in "last
    # Monday". List every form in lower case, with spaces between.
    last = pgettext("typed dates", "last")
    # Translators: likewise, the little words that add nothing, as in "on Monday".
    on = pgettext("typed dates", "on")
    return DateWords(
        language=current_language().locale.partition("_")[0], last=last.split(), on=on.split()
    )


def suggestion(suggested: model.SuggestedDay) -> str:
    when = days.date_of(suggested.day)
    return terms.join_labels(
        f"{when}, {weekday_name(when)}",
        f"#{suggested.day}",
        suggested.unfinished and _("unfinished"),
    )


def ranked_note(ranked: model.RankedBoard, *, on_server: bool) -> BoardNote:
    """A note on a try that is unfinished: the one shown, or another."""
    if ranked.counts_until:
        lines = [_("Finish this try first. Today's daily comes next.")]
        if on_server:
            lines.append(
                _("This try stops counting here {when}.", when=countdown(ranked.counts_until))
            )
        return BoardNote([" ".join(lines)])
    if not (tried := ranked.unfinished):
        return NO_NOTE
    line = _("Your try from {date} is unfinished.", date=short_date(days.date_of(tried.day)))
    return BoardNote([line], button=resume_button(tried.game))


def archive_note(screens: BoardScreens, viewer: Viewer, daily: model.ArchiveBoard) -> BoardNote:
    best_line = Button(_("Best line"), BEST_LINE(model.day_of(daily.board)))
    lines = [] if daily.board.assisted else [_("**Best line** counts as help.")]
    if not (own := daily.own):
        return BoardNote(lines, help_button=best_line)
    lines.insert(0, _("Your ranked try scored **{score}**.", score=own.sight.score))
    reviews = screens.buttons_in(ButtonSlot.REVIEW, viewer, own)
    return BoardNote(lines, help_button=best_line, button=next(iter(reviews), None))


def best_line(found: model.BestLine, style: Style, emoji: EmojiSet) -> Message:
    table = Table(sight=found.start, marks=Marks(line=found.line), live=False)
    picture = STYLES[style].picture(table)
    lines = [_("It scores **{best}**.", best=found.score)]
    if picture:
        lines.append(_("Play the cards in order, and draw to each underlined card."))
    else:
        lines += [line_text(found.line, style), STYLES[style].table(table, emoji)]
    title = "\n".join([_("Best line"), daily_title(found.day)])
    return Message(embed=embed(title, lines), picture=picture)


def today_or_last_week(last_week: date) -> Message:
    day = days.day_of(last_week)
    question = _(
        "Do you mean today, which is your one ranked try, or {date}?", date=short_date(last_week)
    )
    earlier = Button(short_date(last_week), ARCHIVE(day))
    return Message(question, rows=[[daily_button()], [earlier]])


def not_a_date(latest: Sequence[model.SuggestedDay]) -> Message:
    """The answer to a date that cannot be read, with the latest dailies to pick from."""
    options = {str(each.day): daily_title(each.day) for each in latest[:25]}
    menu = Menu(custom_id=CHOOSE_DAY(), options=options, chosen="", prompt=_("Pick a daily"))
    return Message(_("I cannot read that date."), rows=[[menu]] if options else [[daily_button()]])


def _bar(block: str, share: float, label: str) -> str:
    full = min(math.ceil(share * BLOCKS), BLOCKS)
    return f"{block * full}{_EMPTY * (BLOCKS - full)} {label}"


def _cards_grid(result: model.SharedResult) -> list[str]:
    """A block for each card. They fill in one fixed order, so they tell no move."""
    blocks = ["🟧"] * (PLACES - result.cards_left) + [_EMPTY] * result.cards_left
    return ["".join(blocks[at : at + _CARDS_IN_A_ROW]) for at in range(0, PLACES, _CARDS_IN_A_ROW)]


def _win_bars(result: model.SharedResult) -> list[str]:
    """They use totals alone, since the order of moves would spoil the deal."""
    percent = _("{percent}% of best", percent=terms.percent(result.score, result.best))
    longest = _("run of {cards}", cards=result.longest_run)
    run = _bar("🟨", result.longest_run / _FULL_RUN, longest)
    # It is full only for a perfect game.
    blocks = min(round(BLOCKS * result.score / result.best), BLOCKS - (result.score < result.best))
    left = _("{cards} in stock", cards=result.stock_left)
    stock = _bar("🟦", result.stock_left / BLOCKS, left)
    return [_bar("🟩", blocks / BLOCKS, percent), run, stock]


def shared(result: model.SharedResult, name: str) -> Message:
    perfect = result.score == result.best
    streak = result.streak > 0 and ngettext(
        "🔥 {count}-day streak", "🔥 {count}-day streak", result.streak
    )
    if result.cards_left:
        cards = PLACES - result.cards_left
        lines = [
            _("**{name}** cleared **{cards} of 28**", name=escape(name), cards=cards),
            *_cards_grid(result),
            *([terms.second_chance_took(result.rescues)] if result.rescues else []),
            terms.join_labels(terms.points(result.score), streak),
        ]
    else:
        headline = ngettext(
            "**{name}** won with **{score}** point",
            "**{name}** won with **{score}** points",
            result.score,
            name=escape(name),
            score=result.score,
        )
        lines = [
            headline,
            *_win_bars(result),
            terms.join_labels(perfect and _("⭐ perfect"), streak),
        ]
    colour = GREY if result.cards_left else GOLD if perfect else GREEN
    rows = [[daily_button()], [Button(_("How to play"), HELP())]]
    return Message(embed=embed(daily_title(result.day), lines, colour), rows=rows)


def refusal(error: Exception) -> str | None:
    match error:
        case model.TryUsed():
            return _("You have had your try at today's daily. There's a new one tomorrow.")
        case model.NotStarted(today):
            return _("That daily has not started yet. Today's is #{number}.", number=today)
        case model.StillOpen(day):
            return _(
                "Daily #{number} is still being played in other time zones. "
                "It joins the archive once its date has ended everywhere.",
                number=day,
            )
        case model.NeverDealt(first=first, has_begun=True):
            return _(
                "No daily was dealt on that date. The archive begins with {daily}.",
                daily=daily_title(first),
            )
        case model.NeverDealt(first=first):
            return _(
                "The archive is empty so far. It will begin with {daily}.",
                daily=daily_title(first),
            )
        case model.NothingToShare():
            return _("Only a finished daily can be shared.")
        case model.AlreadyShared():
            return _("You have already shared this result. Each server gets it once.")
        case AmbiguousDate(readings):
            return _(
                "That date is ambiguous: it could be {dates}. Type the one you mean.",
                dates=any_of(map(str, readings)),
            )
    return None
