"""Telling how an editor or a shell saved some text."""

# A file of a few lines says too little to choose among every code page.
_CANDIDATES = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]


def encoding_of(data: bytes) -> str:
    import charset_normalizer  # it takes 3 MB, and a bot with no settings file never needs it

    matches = charset_normalizer.from_bytes(data, cp_isolation=_CANDIDATES, threshold=1)
    # The library takes joined emoji for noise. Other text is never valid UTF-8 by chance.
    best = max(
        matches, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage > 0, default=None
    )
    return best.encoding if best else "utf_8"
