"""Drawing a message's picture, just before it is sent."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.platform.discord.messages import Message, Upload

# Pillow lets go of the GIL while it compresses, which is most of the work. The worker process
# would make a move wait behind a search.
_THREAD = ThreadPoolExecutor(1, "pictures")


async def with_picture_drawn(message: Message) -> Message:
    """The message with its picture attached, and shown in its embed if it has one."""
    if (picture := message.picture) is None:
        return message
    data = await asyncio.wrap_future(_THREAD.submit(picture.draw))
    if message.embed is not None:
        message.embed.set_image(url=f"attachment://{picture.filename}")
    upload = Upload(filename=picture.filename, data=data, alt_text=picture.alt_text)
    return replace(message, picture=None, upload=upload)
