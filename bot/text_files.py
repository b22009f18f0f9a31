"""Text as editors and shells really save it."""

import codecs
import re


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:  # UTF-16 with no BOM
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:  # what Notepad calls ANSI
            text = data.decode("cp1252", "replace")
    # Web pages and word processors swap spaces for no-break spaces.
    return re.sub(r"\r\n?", "\n", text.replace("\ufeff", "").replace("\xa0", " "))
