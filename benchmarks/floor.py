"""The least a discord.py bot can do for a press: one fixed embed, eleven fresh buttons."""

import asyncio
import gc
import itertools
import os
import sys

import discord
import yarl

EMBED = discord.Embed(title="Floor", description="Score 0")
LABELS = [*"A234567", "Draw", "Undo", "Hint", "Give up"]


def main() -> None:
    discord.http.Route.BASE = os.environ["ESCALATOR_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["ESCALATOR_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    serial = itertools.count()

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        view = discord.ui.View(timeout=None)
        number = next(serial)
        for index, label in enumerate(LABELS):
            view.add_item(
                discord.ui.Button(label=label, custom_id=f"{number}:{index}", row=index // 4)
            )
        view.stop()
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(content=None, embed=EMBED, view=view)
        else:
            await interaction.response.send_message(embed=EMBED, view=view)

    if "--tuned" in sys.argv:  # the bot's own event loop and collector settings
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        gc.freeze()
        gc.set_threshold(30_000, 2, 10)
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
