"""python -m tests.animation: film one real game in the simulator, for the README."""

import asyncio
from io import BytesIO

from PIL import Image

from tests.screenshots import camera
from tests.support.lines import NORMAL
from tests.support.racing import WINNING_TAPS

SECONDS_A_TAP = 0.7


async def main():
    async with camera(360) as (world, shoot):
        me = world.person("you")
        await me.set("Turn Auto-draw on")
        await me.set("Picture")
        for deal in "123":  # or the board would carry a newcomer's help
            await me.give_up(await me.slash(deal=deal))
        board = await me.slash(deal=str(NORMAL))
        frames = [await shoot(board, me)]
        for move in WINNING_TAPS:
            frames.append(await shoot(board := await me.press(board, int(move)), me))
    pictures = [Image.open(BytesIO(frame)).convert("RGB") for frame in frames]
    size = max(picture.width for picture in pictures), max(picture.height for picture in pictures)
    canvases = [Image.new("RGB", size, pictures[0].getpixel((0, size[1] // 2))) for _ in pictures]
    for canvas, picture in zip(canvases, pictures, strict=True):
        canvas.paste(picture, (0, size[1] - picture.height))  # as chat is anchored at the bottom
    pauses = [1500, *[1000 * SECONDS_A_TAP] * (len(frames) - 2), 3000]
    canvases[0].save(
        "docs/images/game.gif", save_all=True, append_images=canvases[1:], duration=pauses, loop=0
    )


if __name__ == "__main__":
    asyncio.run(main())
