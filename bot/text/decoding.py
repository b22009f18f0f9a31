"""Reading text that a host saved or piped. No code page is guessed: a wrong guess is silent."""

import codecs
import re

_GARBLED = re.compile("[\ufffd\0]")


def encoding_of(start: bytes) -> str:
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def is_garbled(line: str) -> bool:
    """Whether a line that was decoded with errors="replace" was in some other encoding."""
    return bool(_GARBLED.search(line))
