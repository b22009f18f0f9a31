"""A player's settings, and the export and deletion of their data."""

import asyncio
import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from discord import ButtonStyle

from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import MASKS
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.features.reminder import reminder_button
from bot.game.days import date_of
from bot.game.model import UNPLAYED_DAYS, Preferences, Style
from bot.game.service.games import Games
from bot.game.store import games as game_store
from bot.game.store import players
from bot.game.views.emoji import EmojiSet
from bot.game.views.styles import STYLES, Viewer
from bot.game.views.table import Table
from bot.game.wiring import Feature, Services
from bot.platform import admission
from bot.platform.clock import Clock
from bot.platform.database.sql import Database, Row
from bot.platform.database.tables import StoredTable
from bot.platform.discord.custom_ids import Action
from bot.platform.discord.messages import Button, Control, Menu, Message, Upload, embed
from bot.text.formats import capitalised
from bot.text.language import _, ngettext
from bot.text.typed_languages import AUTOMATIC, language_names


@dataclass(frozen=True, kw_only=True)
class ExportFile:
    """Everything that is stored about one player, as JSON or as zipped JSON."""

    name: str
    data: bytes


EXPORTS_AT_ONCE = 2
ZIP_ABOVE = 4_000_000  # bytes. Discord takes 10 MB, but each upload is held in memory.


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _zipped_if_large(file: Path) -> ExportFile:
    if file.stat().st_size <= ZIP_ABOVE:
        return ExportFile(name=file.name, data=file.read_bytes())
    zipped = BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, file.name)
    return ExportFile(name=file.with_suffix(".zip").name, data=zipped.getvalue())


@dataclass
class Accounts:
    """Exports a player's data."""

    _db: Database
    _clock: Clock
    _tables: Sequence[StoredTable]
    _games: Games

    def __post_init__(self) -> None:
        self._tables = [table for table in self._tables if table.player_columns]
        self._exports = asyncio.Semaphore(EXPORTS_AT_ONCE)

    def _exported(self, table: StoredTable, row: Row) -> dict[str, Any]:
        """One row as its player may see it: with no other player's id, and no secret deal."""
        fields = {name: row[name] for name in table.columns if name not in table.unexported}
        (owner,) = table.player_columns
        if table.other_player:
            fields |= {owner: str(row[owner]), table.other_player: None}
        else:
            del fields[owner]  # it is the same in every row, and heads the file
        if fields.get("day") is not None:
            fields["date"] = date_of(fields["day"]).isoformat()
        if table is game_store.GAMES and self._has_secret_deal(row):
            fields["deal"] = None
        return fields | {name: str(row[name]) for name in table.exported_as_text if row[name]}

    def _has_secret_deal(self, row: Row) -> bool:
        if row["day"] is None and not (
            row["closes_at"] or self._games.kinds[row["kind"]].number_at_end
        ):
            return False  # building the game would be most of the cost of a long export
        return not game_store.from_row(self._games.kinds, row).shows_number(self._clock())

    async def _write(self, player: int, file: BinaryIO) -> None:
        file.write(b'{"player":"%d"' % player)
        for table in self._tables:
            file.write(b",\n%b:[" % _as_json(table.name))
            separator = b"\n"
            async for rows in players.rows_of(self._db, table, player):
                entries = [_as_json(self._exported(table, row)) for row in rows]
                file.write(separator + b",\n".join(entries))
                separator = b",\n"
            file.write(b"]")
        file.write(b"}\n")

    async def export(self, player: int) -> ExportFile:
        """Everything stored about a player. It is built on disk, since it can be very large."""
        admission.release_slot()
        async with self._exports:
            with TemporaryDirectory() as folder:
                path = Path(folder) / "escalator-data.json"
                with path.open("wb") as file:
                    await self._write(player, file)
                return await asyncio.to_thread(_zipped_if_large, path)


# Posted custom ids hold indexes into this, so new styles go at the end.
NUMBERED_STYLES = (Style.EMOJI, Style.TEXT, Style.SPOKEN, Style.PLAIN, Style.PICTURE)

OPEN_SETTINGS = Action("opensettings", private_reply=True)
SETTINGS = Action("settings")
STYLE = Action("style", "style")
CHOOSE_LANGUAGE = Action("language")  # a menu
SET_AUTO_DRAW = Action("setauto", "on")
EXPORT = Action("export", private_reply=True)
ASK_DELETE = Action("askdelete")
DELETE = Action("delete", guard_double_tap=True)


# The last three cards of a deal, to show each style with.
_PREVIEW = Table(
    sight=see(
        Position(
            deal=Deal.numbered(650), wrap=False, top="5C", shape=MASKS.index(0b111), drawn=STOCK - 5
        ),
        Mode.FACE_UP,
    ),
    height=2,
    compact=True,
)


def _language_menu(chosen: str | None) -> Menu:
    # The globe marks the menu for a player who has picked a language that they cannot read.
    names = {AUTOMATIC: _("Language: as in Discord"), **language_names()}
    options = {code: f"🌐 {name}" for code, name in names.items()}
    return Menu(
        custom_id=CHOOSE_LANGUAGE(),
        options=options,
        chosen=chosen if chosen and chosen in options else AUTOMATIC,
    )


def _style_buttons(chosen: Style) -> list[Button]:
    return [
        Button(
            capitalised(_(written.name)),
            STYLE(NUMBERED_STYLES.index(style)),
            enabled=style is not chosen,
        )
        for style, written in STYLES.items()
    ]


def settings(preferences: Preferences, viewer: Viewer, emoji: EmojiSet) -> Message:
    """The settings, with a preview of the style that is chosen."""
    style = preferences.style
    drawn_as = viewer.style_for_play(style)
    auto_draw = preferences.auto_draw
    picture = STYLES[drawn_as].picture(_PREVIEW)
    lines = [
        _("Auto-draw: **on**") if auto_draw else _("Auto-draw: **off**"),
        _("Board style: **{style}**", style=_(STYLES[style].name)),
        _(STYLES[style].about)
        if drawn_as is style
        else _("Pictures are not allowed here, so you get emoji."),
        *([] if picture else [STYLES[drawn_as].table(_PREVIEW, emoji)]),
    ]
    styles = _style_buttons(style)
    data = [
        Button(_("Export my data"), EXPORT()),
        Button(_("Delete my data"), ASK_DELETE()),
    ]
    label = _("Turn Auto-draw off") if auto_draw else _("Turn Auto-draw on")
    switch = Button(label, SET_AUTO_DRAW(not auto_draw))
    # This goes outside the embed, because those who need it cannot see embeds.
    pointer = _("-# Buttons but no board? Choose **Plain**.") if STYLES[style].has_embed else None
    rows: list[Sequence[Control]] = [
        [_language_menu(preferences.language)],
        styles[:3],
        styles[3:],
        [switch, reminder_button()],
        data,
    ]
    page = embed(_("Settings"), lines).set_footer(text=_("Auto-draw draws when nothing plays."))
    return Message(pointer, embed=page, rows=rows, picture=picture)


def asking_to_delete() -> Message:
    choices = [
        [Button(_("Delete everything"), DELETE(), style=ButtonStyle.danger)],
        [Button(_("Cancel"), SETTINGS())],
    ]
    question = _(
        "**Delete all your data?** Your games, scores, streak and settings go from every server, "
        "for good. A daily or challenge that you have tried stays used, and if an "
        "admin hid you, you stay hidden."
    )
    return Message(question, rows=choices)


def deleted() -> Message:
    return Message(_("Your data has been deleted."))


def export(file: ExportFile) -> Message:
    here = _(
        "Here is everything stored about you. Deal numbers that are still secret are left out."
    )
    kept = ngettext(
        "Games are kept until you delete them, or for {count} day if never played.",
        "Games are kept until you delete them, or for {count} days if never played.",
        UNPLAYED_DAYS,
    )
    text = f"{here}\n{kept}"
    return Message(
        text, upload=Upload(filename=file.name, data=file.data, alt_text=_("Your Escalator data"))
    )


def install(services: Services) -> None:
    services.build(Accounts)


FEATURE = Feature(install=install)
