"""The review of a finished game."""

import discord
from discord import ButtonStyle

from bot.engine.review import Slip
from bot.engine.rules import Mode
from bot.engine.scoring import is_winning
from bot.service.calendar import closes
from bot.service.coach import FullReview, SealedReview
from bot.service.values import Style
from bot.ui import pyramid
from bot.ui.board import tally, title
from bot.ui.custom_ids import Action, custom_id
from bot.ui.emoji import EmojiSet
from bot.ui.replies import BLURPLE, SPACER, Button, Message, Upload
from bot.ui.words import against_best, card_name, move_name, sentence

LISTED_SLIPS = 3
_HINDSIGHT = "This is hindsight: it uses cards that you could not see."


def sealed(found: SealedReview) -> Message:
    board = found.board
    lines = [against_best(board.sight.score, board.best or 0)]
    if found.fatal_move:
        lines.append(f"The game was lost at **move {found.fatal_move}** (draws count).")
    if board.sight.mode is Mode.FACE_DOWN:
        lines.append(_HINDSIGHT)
    opens = int(closes(board.day or 0).timestamp())
    lines.append(f"Others are still playing, so the full review opens <t:{opens}:R>.")
    embed = discord.Embed(
        title=f"Review · {title(board)}", description="\n".join(lines), colour=BLURPLE
    )
    replay = Button("Replay unranked", custom_id(Action.SAME_DEAL, board.game))
    return Message(embed=embed, rows=[[replay]])


def _slip(slip: Slip, style: Style) -> str:
    better = card_name(slip.better, style) if slip.better else "a draw"
    return f"**−{slip.cost}** move {slip.number}: {better} was better"


def _verdict(found: FullReview) -> list[str]:
    board, review, style = found.board, found.review, found.board.style
    if fatal := review.fatal:
        return [
            f"Lost at **move {fatal.number}**, by {move_name(fatal.played, style)}. "
            f"**{sentence(move_name(fatal.better, style))}** kept it alive."
        ]
    lines = []
    if not is_winning(review.best_score):
        lines.append("This deal could not be won.")
    elif board.sight.cards_left:
        lines.append(f"It could still be won when it ended, after move {board.moves_made}.")
    slips = sorted(sorted(review.slips, key=lambda slip: -slip.cost)[:LISTED_SLIPS])
    if slips:
        lines.append("Where the points went:")
    lines += [_slip(slip, style) for slip in slips]
    if rest := sum(slip.cost for slip in review.slips if slip not in slips):
        lines.append(f"**−{rest}** in smaller slips")
    return lines


def _caption(found: FullReview) -> str:
    whose = "Best line" if found.on_best_line else "Your line"
    if not found.coming:
        return f"**{whose}**, at its end"
    coming = move_name(found.coming[0], found.board.style)
    return f"**{whose}**, move {found.step + 1}: {coming}"


def _alt_text(found: FullReview) -> str:
    review = found.review
    drops = "".join(
        f" After move {slip.number}, {review.reachable[slip.number]}." for slip in review.slips[:20]
    )
    return (
        "Chart of the best score still reachable after each move. "
        f"At the start, {review.best_score}.{drops or ' It never drops.'}"
    )


def _controls(found: FullReview) -> list[list[Button]]:
    at, step, steps = (found.board.game, found.board.revision), found.step, found.steps
    spoken = found.board.style is Style.SPOKEN
    labels = ("First", "Back", "Next", "Last") if spoken else ("«", "‹", "›", "»")
    stepping = [
        Button(
            label, custom_id(Action.STEP, *at, found.on_best_line, to, which), enabled=to != step
        )
        for which, (label, to) in enumerate(
            zip(labels, (0, max(step - 1, 0), min(step + 1, steps), steps), strict=True)
        )
    ]
    switch = custom_id(Action.STEP, *at, not found.on_best_line, step, len(stepping))
    retry = custom_id(Action.RETRY, *at, found.on_best_line, step)
    return [
        stepping,
        [
            Button("Your line" if found.on_best_line else "Best line", switch),
            Button("Retry from here", retry, ButtonStyle.primary, found.can_retry),
        ],
    ]


def full(found: FullReview, emoji: EmojiSet, chart: bytes) -> Message:
    board = found.board
    lines = [against_best(board.sight.score, found.review.best_score), *_verdict(found)]
    lines += [
        SPACER,
        _caption(found),
        pyramid.draw(found.sight, board.style, emoji),
        tally(found.sight),
    ]
    embed = discord.Embed(
        title=f"Review · {title(board)}", description="\n".join(lines), colour=BLURPLE
    )
    embed.set_image(url="attachment://review.png")
    if board.sight.mode is Mode.FACE_DOWN:
        embed.set_footer(text=_HINDSIGHT)
    upload = Upload("review.png", chart, _alt_text(found))
    return Message(embed=embed, rows=_controls(found), upload=upload)
