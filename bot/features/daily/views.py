from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.features.daily import buttons, model
from bot.features.daily.model import Archived, Ranked, Shared
from bot.features.daily.service.tries import Tries
from bot.game import days
from bot.game.buttons import HELP
from bot.game.days import Day
from bot.game.model import Board
from bot.game.views import terms
from bot.game.views.board import (
    NO_ASIDE,
    Aside,
    BoardScreens,
    Look,
    Spot,
    Viewer,
    deal_title,
    resume_button,
)
from bot.platform.discord.messages import GOLD, GREEN, GREY, Button, Message, countdown, embed
from bot.text.formats import any_of, short_date, weekday_name
from bot.text.language import N_, _
from bot.text.names import escape
from bot.text.typed_dates import AmbiguousDate, NotADate

BLOCKS = 7


def daily_title(day: Day) -> str:
    return _("Daily #{number} · {date}", number=day, date=short_date(days.date_of(day)))


def _board_title(board: Board) -> str:
    daily = daily_title(model.day_of(board))
    return daily if board.sealed_until else f"{daily}\n{deal_title(board)}"


def daily_button() -> Button:
    return Button(_("Play today's daily"), buttons.DAILY(), ButtonStyle.primary)


LOOKS = {
    model.RANKED: Look(
        _board_title,
        N_("ranked"),
        opening=N_("**This is your only try**, with no undo or hints."),
        way_in=daily_button,
    ),
    model.REPLAY: Look(_board_title, N_("unranked"), way_in=daily_button),
}


async def daily_if_waiting(tries: Tries, viewer: Viewer, board: Board) -> Button | None:
    if not await tries.is_waiting(viewer.player):
        return None
    return daily_button()._replace(label=_("Daily"))  # it shares a row with two others


async def share_button(viewer: Viewer, board: Board) -> Button | None:
    if model.TRIES not in board.kind.counts_for:
        return None
    return Button(_("Share"), buttons.SHARE(board.game), ButtonStyle.primary)


def suggestion(day: Day, unfinished: bool) -> str:
    when = days.date_of(day)
    return terms.dotted(f"{when}, {weekday_name(when)}", f"#{day}", unfinished and _("unfinished"))


def other_try(ranked: Ranked) -> Aside:
    if not (tried := ranked.unfinished):
        return NO_ASIDE
    line = _(
        "Your try from {date} is unfinished. It closes {when}.",
        date=short_date(days.date_of(tried.day)),
        when=countdown(days.closes(tried.day)),
    )
    return Aside([line], resume_button(tried.game))


async def archived(screens: BoardScreens, viewer: Viewer, daily: Archived) -> Message:
    aside = NO_ASIDE
    if own := daily.own:
        line = _("Your ranked try scored **{score}**.", score=own.sight.score)
        reviews = await screens.offered(Spot.REVIEW, viewer, own)
        aside = Aside([line], reviews[0]._replace(label=_("Review try")) if reviews else None)
    message = await screens.current(viewer, daily.board, aside)
    if message.embed:
        scores = _("It scores **{best}**.", best=daily.best)
        line = terms.line_text(daily.best_line, daily.board.style)
        message.embed.add_field(name=_("Best line"), value=f"{scores}\n||{line}||")
    return message


def shared(result: Shared, name: str) -> Message:
    cleared, perfect = PLACES - result.cards_left, result.score == result.best
    full = cleared * BLOCKS // PLACES
    headline = (
        _("**{name}** scored **{score}**", name=escape(name), score=result.score)
        if result.cards_left
        else _("**{name}** won with **{score}**", name=escape(name), score=result.score)
    )
    percent = terms.percent(result.score, result.best)
    lines = [
        headline,
        f"{'🟩' * full}{'▫️' * (BLOCKS - full)} {cleared}/{PLACES}",
        terms.dotted(
            _("⭐ perfect") if perfect else _("{percent}% of the best", percent=percent),
            _("🔥 streak {days}", days=result.streak),
        ),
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
                "It joins the archive {when}.",
                number=day,
                when=countdown(days.closes(day)),
            )
        case model.NeverDealt():
            return _("No daily was dealt on that date. Pick one from the list.")
        case model.NothingToShare():
            return _("Only a finished daily can be shared.")
        case model.AlreadyShared():
            return _("You have already shared this result here.")
        case AmbiguousDate(readings):
            return _(
                "That date is ambiguous: it could be {dates}. Type the one you mean.",
                dates=any_of(map(str, readings)),
            )
        case NotADate(when):
            example = days.day_of(when) - 2
            return _(
                "That is not a date. Try {date}, “yesterday”, or a daily's number, "
                "such as #{number}.",
                date=days.date_of(example),
                number=max(example, 1),
            )
    return None
