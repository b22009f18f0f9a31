"""A player's statistics."""

import discord

from bot.engine.scoring import is_winning
from bot.service.standings import Stats
from bot.ui.charts import Mark
from bot.ui.names import escape
from bot.ui.replies import BLURPLE, Message, Upload
from bot.ui.words import MODES, counted, day_text


def marks(stats: Stats) -> list[Mark]:
    played = {t.day: Mark(True, is_winning(t.score or 0), bool(t.perfect)) for t in stats.tries}
    return [played.get(day, Mark()) for day in range(stats.first_day, stats.today + 1)]


def _alt_text(stats: Stats) -> str:
    results = [
        f"{day_text(day)} {'perfect' if mark.perfect else 'won' if mark.won else 'played'}"
        for day, mark in enumerate(marks(stats), stats.first_day)
        if mark.played
    ]
    since = day_text(stats.first_day)
    return f"Calendar of dailies since {since}: {', '.join(results) or 'none played'}."


def report(stats: Stats, name: str, chart: bytes) -> Message:
    current, longest = stats.streak
    lines = [f"For **{escape(name)}**", f"Streak **{current}** · longest **{longest}**"]
    if unaided := [record for record in stats.records if not record.assisted]:
        score, run = max(r.best_score for r in unaided), max(r.longest_run for r in unaided)
        lines.append(f"Best score **{score}** · longest run **{run}**")
    if not stats.records:
        lines.append("No finished games yet.")
    embed = discord.Embed(title="Stats", description="\n".join(lines), colour=BLURPLE)
    for record in stats.records:
        embed.add_field(
            name=MODES[record.mode] + (", assisted" if record.assisted else ""),
            value=f"{counted(record.games, 'game')} · {record.wins:,} won · "
            f"{record.perfect:,} perfect",
            inline=False,
        )
    embed.set_image(url="attachment://dailies.png")
    return Message(embed=embed, upload=Upload("dailies.png", chart, _alt_text(stats)))
