"""Bytes to text, as editors and shells save it."""

import codecs

import chardet

# Given every code page, chardet takes a short Western file for Hungarian.
_CANDIDATES = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_CANDIDATES)["encoding"]
    return codecs.lookup(found or "utf-8").name


def is_legacy(encoding: str) -> bool:
    """A code page can only be guessed at, so its letters may be the wrong ones."""
    return not encoding.startswith("utf")
