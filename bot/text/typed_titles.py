"""Our own titles, pasted back into an option."""

import re


def without_title(text: str, title: str) -> str:
    """Remove the words of a title such as "Partie #" from typed text, leaving its number."""
    words = title.strip(" #")
    return re.sub(re.escape(words), "", text, count=1, flags=re.IGNORECASE)
