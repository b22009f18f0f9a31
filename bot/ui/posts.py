"""What a whole channel sees: a shared result, a challenge and the recap. None shows a card."""

import discord
from discord import ButtonStyle

from bot.engine.pyramid import PLACES
from bot.service.challenges import Scoreboard
from bot.service.daily import Shared
from bot.service.recaps import Recap, Step
from bot.ui.board import DAILY_BUTTON
from bot.ui.custom_ids import Action, custom_id
from bot.ui.names import escape, first_few
from bot.ui.replies import BLURPLE, GOLD, GREEN, GREY, SPACER, Button, Message
from bot.ui.standings import ranked
from bot.ui.words import MODES, counted, daily_title, percent

BLOCKS = 7
NAMES_ON_A_STEP = 3
_MEDALS = {1: "👑", 2: "🥈", 3: "🥉"}


def shared(result: Shared, name: str) -> Message:
    cleared, perfect = PLACES - result.cards_left, result.score == result.best
    full = cleared * BLOCKS // PLACES
    share = "⭐ perfect" if perfect else f"{percent(result.score, result.best)}% of the best"
    lines = [
        f"**{escape(name)}** {'scored' if result.cards_left else 'won with'} **{result.score}**",
        f"{'🟩' * full}{'▫️' * (BLOCKS - full)} {cleared}/{PLACES}",
        f"{share} · 🔥 streak {result.streak}",
    ]
    colour = GREY if result.cards_left else GOLD if perfect else GREEN
    embed = discord.Embed(
        title=daily_title(result.day), description="\n".join(lines), colour=colour
    )
    return Message(embed=embed, rows=[[DAILY_BUTTON]])


def challenge(board: Scoreboard) -> Message:
    deal = board.challenge
    rows = []
    for rank, name, score, assisted in board.entries:
        note = " (assisted)" if assisted else " ⭐" if score == deal.best else ""
        rows.append((rank, score, escape(name) + note))
    lines = [f"One private try each. The best possible is **{deal.best}**.", SPACER, *ranked(rows)]
    if more := board.players - len(rows):
        lines.append(f"and {more:,} more")
    embed = discord.Embed(
        title=f"Challenge · Deal #{deal.deal}", description="\n".join(lines), colour=BLURPLE
    )
    embed.set_footer(text=MODES[deal.mode] + (" · wrap" if deal.wrap else ""))
    buttons = [
        Button("Play", custom_id(Action.ACCEPT, deal.id), ButtonStyle.primary),
        # For channels where the bot itself may not edit messages, as under a user install.
        Button("Refresh", custom_id(Action.SCORES, deal.id)),
    ]
    return Message(embed=embed, rows=[buttons])


def _step(step: Step) -> str:
    names = first_few(step.names, NAMES_ON_A_STEP)
    return f"{_MEDALS[step.rank]} **{step.score}**{' ⭐' if step.perfect else ''} {names}"


def recap(day: Recap) -> Message:
    lines = [*map(_step, day.podium), SPACER, f"🔥 Server streak: **{counted(day.streak, 'day')}**"]
    lines.append(f"**{day.winners:,}** of {counted(day.players, 'player')} won.")
    if day.worst_move:
        lines.append(f"Most games were lost at **move {day.worst_move}**.")
    embed = discord.Embed(
        title=f"Recap · {daily_title(day.day)}", description="\n".join(lines), colour=GOLD
    )
    return Message(embed=embed, rows=[[DAILY_BUTTON]])
