"""A game's message: the live board, the question before giving up, and the end screen."""

import discord
from discord import ButtonStyle

from bot.engine.cards import RANK
from bot.engine.hints import Hint
from bot.engine.pyramid import REMOVALS, SLOT_OF, SLOTS
from bot.engine.rules import DRAW, Mode
from bot.engine.sight import Sight
from bot.service.daily import Archived
from bot.service.values import Board, NotYours, Style, kept_by_undo
from bot.store.games import Kind, Outcome
from bot.ui import pyramid, words
from bot.ui.custom_ids import Action, custom_id
from bot.ui.emoji import EmojiSet
from bot.ui.hints import hint_text
from bot.ui.replies import BLURPLE, GOLD, GREEN, GREY, SPACER, Button, Message

DAILY_BUTTON = Button("Play today's daily", custom_id(Action.DAILY), ButtonStyle.primary)


def title(board: Board) -> str:
    if board.day is None:
        return f"{'Challenge · ' if board.kind is Kind.CHALLENGE else ''}Deal #{board.deal}"
    daily = words.daily_title(board.day)
    return daily if board.deal is None else f"{daily}\nDeal #{board.deal}"


def _embed(board: Board, name: str, text: str, colour: int) -> discord.Embed:
    sight = board.sight
    tags = (
        name,
        board.difficulty,
        sight.mode is Mode.FACE_DOWN and "face down",
        sight.wrap and "wrap",
        board.day is not None and ("ranked" if board.kind is Kind.DAILY else "unranked"),
        board.assisted and "assisted",
    )
    embed = discord.Embed(title=title(board), description=text, colour=colour)
    return embed.set_footer(text=" · ".join([tag for tag in tags if tag]))


def tally(sight: Sight) -> str:
    return f"Score **{sight.score}** · Run **{sight.run}** · Left **{sight.cards_left}**"


def _eight(board: Board, hinted: int | None, enabled: bool = True) -> list[list[Button]]:
    sight, spoken = board.sight, board.style is Style.SPOKEN
    # The placeholder is about as wide as a card's label, so its neighbours stay where they are.
    labels = ["Empty" if spoken else "· · ·"] * SLOTS + ["Draw"]
    for place, _ in REMOVALS[sight.shape]:
        card = sight.pyramid[place]
        labels[SLOT_OF[place]] = (
            f"{words.RANK_LABELS[RANK[card]]} of {words.SUIT_WORDS[card[1]]}"
            if spoken
            else words.SHORT[card]
        )
    buttons = []
    for move, label in enumerate(labels):
        legal = enabled and move in sight.moves
        # Draw stands out only when it is all there is to do.
        bright = legal and (move != DRAW or len(sight.moves) == 1)
        style = ButtonStyle.primary if bright else ButtonStyle.secondary
        press = custom_id(Action.MOVE, board.game, board.revision, move)
        buttons.append(
            Button(label, press, ButtonStyle.success if move == hinted else style, legal)
        )
    return [buttons[:4], buttons[4:]]


def _undo(board: Board) -> Button:
    keep = kept_by_undo(board.moves_made, board.outcome) or 0
    press = custom_id(Action.UNDO, board.game, board.revision, keep)
    return Button("Undo", press, enabled=board.can_undo)


def _live(board: Board, name: str, emoji: EmojiSet, note: str) -> discord.Embed:
    table = pyramid.draw(board.sight, board.style, emoji)
    return _embed(board, name, f"{table}\n{tally(board.sight)}\n{note}", BLURPLE)


def playing(board: Board, name: str, emoji: EmojiSet, hint: Hint | None = None) -> Message:
    at = (board.game, board.revision)
    controls = [_undo(board)] if board.kind is Kind.PRACTICE else []
    if board.can_hint:
        controls.append(Button("Hint", custom_id(Action.HINT, *at)))
    controls.append(Button("Give up", custom_id(Action.ASK_GIVE_UP, *at)))
    rows = [*_eight(board, hint.move if hint else None), controls]
    if hint and hint.last_winnable is not None:
        back = custom_id(Action.BACK, *at, hint.last_winnable)
        rows.append(
            [Button(f"Go back to move {hint.last_winnable + 1}", back, ButtonStyle.primary)]
        )
    note = (
        hint_text(hint, board.style)
        if hint
        else f"*Clear the pyramid: play {pyramid.exposed_look(board.style, emoji)} "
        "one above or below the pile, or draw.*"
    )
    return Message(embed=_live(board, name, emoji, note), rows=rows)


def asking_to_give_up(board: Board, name: str, emoji: EmojiSet) -> Message:
    at = (board.game, board.revision)
    stakes = "" if board.kind is Kind.PRACTICE else " This is your only try."
    note = f"**Give up?** The game ends with the score it has now.{stakes}"
    choices = [
        Button("Keep playing", custom_id(Action.KEEP_PLAYING, *at), ButtonStyle.primary),
        Button("Give up now", custom_id(Action.GIVE_UP, *at), ButtonStyle.danger),
    ]
    if board.kind is Kind.PRACTICE:
        choices.reverse()  # so that a doubled tap on Give up lands on Keep playing
    rows = [*_eight(board, None, enabled=False), choices]
    return Message(embed=_live(board, name, emoji, note), rows=rows)


def _result(board: Board) -> tuple[str, int]:
    left = f"{words.counted(board.sight.cards_left, 'card')} left"
    match board.outcome:
        case Outcome.WON if board.sight.score == board.best:
            return "⭐ **You won with a perfect game!**", GOLD
        case Outcome.WON:
            return "🎉 **You won!**", GREEN
        case Outcome.GAVE_UP:
            return f"**You gave up**, with {left}.", GREY
        case Outcome.CLOSED:
            return f"**The date closed**, with {left}.", GREY
        case _:
            return f"**Game lost**, with {left}.", GREY


def ended(board: Board, name: str, emoji: EmojiSet, alone: bool) -> Message:
    at = (board.game, board.revision)
    result, colour = _result(board)
    lines = [result, words.against_best(board.sight.score, board.best or 0)]
    if board.sight.cards_left:
        lines[:0] = [pyramid.draw(board.sight, board.style, emoji, live=False), SPACER]
    this_game = [Button("Review", custom_id(Action.REVIEW, *at))]
    if board.can_undo:
        this_game.append(_undo(board))
    if board.kind is Kind.DAILY:
        this_game.append(Button("Share", custom_id(Action.SHARE, board.game), ButtonStyle.primary))
    elif board.kind is Kind.PRACTICE and board.deal is not None and not alone:
        this_game.append(Button("Challenge", custom_id(Action.CHALLENGE, *at)))
    what_next = [Button("New game", custom_id(Action.NEW_GAME, board.game))]
    if board.daily_waiting:
        what_next.append(DAILY_BUTTON)
    elif board.kind is Kind.DAILY:
        what_next.append(Button("Standings", custom_id(Action.STANDINGS)))
    return Message(embed=_embed(board, name, "\n".join(lines), colour), rows=[this_game, what_next])


def current(board: Board, name: str, emoji: EmojiSet, alone: bool) -> Message:
    """`alone` where nobody else could see a challenge."""
    return ended(board, name, emoji, alone) if board.outcome else playing(board, name, emoji)


def archived(daily: Archived, name: str, emoji: EmojiSet) -> Message:
    own = "" if daily.own_score is None else f" Your ranked try scored **{daily.own_score}**."
    line = words.line_text(daily.best_line, daily.board.style)
    message = playing(daily.board, name, emoji)
    if message.embed:
        text = f"It scores **{daily.best}**.{own}\n||{line}||"
        message.embed.add_field(name="Best line", value=text)
    return message


def not_yours(refusal: NotYours) -> Message:
    if refusal.game is None:
        return Message(str(refusal), rows=[[DAILY_BUTTON]])
    same = Button("Play this deal", custom_id(Action.SAME_DEAL, refusal.game), ButtonStyle.primary)
    return Message(f"{refusal} Try the same deal yourself?", rows=[[same]])
