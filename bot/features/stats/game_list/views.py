"""The list of a player's games."""

from itertools import groupby

from bot.engine.rules import Mode
from bot.features.stats.game_list.model import GameFilter, GamePage, ListedGame
from bot.game.days import Day, date_of
from bot.game.model import Outcome
from bot.game.views.board_parts import numbered_deal
from bot.game.views.terms import MODES, join_labels
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Control, Menu, Message, embed
from bot.text.formats import short_date
from bot.text.language import N_, _, pgettext

GAMES = Action("games", private_reply=True)
CHOOSE_FILTER = Action("gamefilter")  # a menu
CHOOSE_GAME = Action("pickgame")  # a menu
OLDER = Action("older", "filter", "game")
NEWER = Action("newer", "filter", "game")

RECORD = Action("record", "game", "which button", private_reply=True)  # its review, from the stats


_MOST_DIGITS = 7
_ENDINGS = {
    Outcome.WON: N_("won, {score}"),
    Outcome.LOST: N_("lost, {score}"),
    Outcome.GAVE_UP: N_("gave up, {score}"),
    Outcome.CLOSED: N_("unfinished, {score}"),
    None: N_("undone, {score}"),
}
_FILTERS = {
    GameFilter.ALL: N_("All games"),
    GameFilter.PRACTICE: N_("Practice"),
    GameFilter.DAILIES: N_("Dailies"),
    GameFilter.CHALLENGES: N_("Challenges"),
    GameFilter.RACES: N_("Races"),
    GameFilter.FACE_UP: MODES[Mode.FACE_UP],
    GameFilter.FACE_DOWN: MODES[Mode.FACE_DOWN],
    GameFilter.WON: N_("Wins"),
    GameFilter.LOST: N_("Losses"),
}


def games_button() -> Button:
    return Button(_("Games"), GAMES())


def _name(game: ListedGame) -> str:
    if game.daily is not None:
        name = _("Daily #{number}", number=game.daily)
        return join_labels(name, game.is_replay and _("unranked"))
    if game.race:
        return _("Race won") if game.race.won else _("Race, #{place}", place=game.race.place)
    if game.listed_under is GameFilter.RACES:
        return _("Race")
    if game.listed_under is GameFilter.CHALLENGES:
        return pgettext("a game, in a list of games", "Challenge")
    if game.deal is None:
        return numbered_deal(None)
    number = str(game.deal)
    if len(number) > _MOST_DIGITS:  # the line would wrap; its review has the whole number
        number = f"{number[: _MOST_DIGITS - 1]}…"
    return _("Deal #{number}", number=number)


def _result(game: ListedGame) -> str:
    if game.listed_under is GameFilter.RACES:  # a race is won on score, whoever clears its pyramid
        return _("{cards} of 28, {score}", cards=game.cards, score=game.score)
    if game.perfect and game.outcome is not Outcome.WON:  # the deal could not be won
        return _("best possible, {score}", score=game.score)
    return _(_ENDINGS[game.outcome], score=game.score)


def _line(game: ListedGame) -> str:
    marks = " ⭐" * game.perfect + " 💡" * game.assisted + " ✋" * game.offers_second_chance
    return join_labels(_name(game), _result(game)) + marks


def _option(game: ListedGame, today: Day) -> str:
    is_face_down = game.mode is Mode.FACE_DOWN
    date = short_date(date_of(game.played_on), date_of(today))
    line = join_labels(_name(game), _result(game), is_face_down and _("face down"), date)
    return line + " ✋" * game.offers_second_chance


def _controls(page: GamePage) -> list[list[Control]]:
    filters = {str(each.value): _(label) for each, label in _FILTERS.items()}
    chosen = str(page.filter.value)
    rows: list[list[Control]] = [[Menu(custom_id=CHOOSE_FILTER(), options=filters, chosen=chosen)]]
    if not page.games:
        return rows
    games: dict[str, str] = {}
    for game in page.games:  # an undone loss leads to its game as that now is
        games.setdefault(str(game.id), _option(game, page.today))
    rows.append(
        [Menu(custom_id=CHOOSE_GAME(), options=games, chosen="", prompt=_("Review a game"))]
    )
    if page.has_newer or page.has_older:
        newer = NEWER(page.filter, page.games[0].id)
        older = OLDER(page.filter, page.games[-1].id)
        rows.append(
            [
                Button(_("Previous"), newer, enabled=page.has_newer),
                Button(_("Next"), older, enabled=page.has_older),
            ]
        )
    return rows


def game_list(page: GamePage) -> Message:
    lines = [_("*Game · result, points*")] if page.games else []
    for day, games in groupby(page.games, lambda game: game.played_on):
        lines += [f"**{short_date(date_of(day), date_of(page.today))}**", *map(_line, games)]
    listing = embed(_("Your games"), lines or [_("*No such games yet.*")])
    legend = join_labels(
        any(game.perfect for game in page.games) and _("⭐ perfect game"),
        any(game.assisted for game in page.games) and "💡 " + _("assisted"),
        any(game.offers_second_chance for game in page.games) and "✋ " + _("Second chance"),
    )
    return Message(embed=listing.set_footer(text=legend or None), rows=_controls(page))
