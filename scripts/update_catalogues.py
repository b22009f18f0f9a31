"""Collect the text to translate, and merge it into every language's catalogue."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.text import catalogues

ROOT = Path(__file__).parents[1]
TEMPLATE = catalogues.FOLDER / "escalator.pot"
_HEADER = "# Escalator for Discord. docs/translating.md says how to work on this file."


def template() -> Catalog:
    found = Catalog(
        project="escalator-bot",
        header_comment=_HEADER,
        fuzzy=False,
        version="2",
        msgid_bugs_address=" ",
    )
    for folder in ("bot", "cogs"):
        entries = extract_from_dir(
            ROOT / folder, comment_tags=["Translators:"], strip_comment_tags=True
        )
        for file, _line, text, comments, context in entries:
            # Without line numbers, which would change with every edit of the code.
            where = [(f"{folder}/{file}", 0)]
            found.add(text, None, where, auto_comments=comments, context=context)
    return found


def save(catalogue: Catalog, path: Path) -> None:
    for message in catalogue:
        message.flags.discard("python-format")  # Babel's guess, wherever a text has a per cent sign
    written = BytesIO()
    write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(written.getvalue().rstrip() + b"\n")


def main() -> None:
    latest = template()
    save(latest, TEMPLATE)
    for path in map(catalogues.path_of, catalogues.names()):
        catalogue = read_po(BytesIO(path.read_bytes()))
        catalogue.update(latest, update_creation_date=False)
        save(catalogue, path)


if __name__ == "__main__":
    main()
