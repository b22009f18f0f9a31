"""Our own titles, pasted back into an option."""

import re


def without_title(text: str, title: str) -> str:
    """`title` is the translated one with an empty number, such as "Partie #"."""
    words = title.strip(" #")
    return re.sub(re.escape(words), "", text, count=1, flags=re.IGNORECASE)
