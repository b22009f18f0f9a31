"""Comparing what the bot says with a text that has been read and approved."""

import os

from tests.support.lines import DATA


def assert_approved(name, text):
    """After a change that is meant, run the test with APPROVE=1, and read the file's diff."""
    path = DATA / "approved" / f"{name}.txt"
    if os.getenv("APPROVE"):
        path.write_text(text, "utf-8", newline="\n")
    approved = path.read_text("utf-8")
    for said, expected in zip(text.split("\n== "), approved.split("\n== "), strict=True):
        assert said == expected
