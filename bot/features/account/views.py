import json
import zipfile
from io import BytesIO
from typing import Any

from discord import ButtonStyle

from bot.features.account import buttons
from bot.game.model import UNPLAYED_DAYS, Style
from bot.platform.discord.messages import SPACER, Button, Message, Upload, embed
from bot.text.formats import capitalised
from bot.text.language import N_, _, ngettext

_ZIP_ABOVE = 8_000_000  # Discord takes 10 MB
_STYLES = {Style.EMOJI: N_("emoji"), Style.TEXT: N_("text"), Style.SPOKEN: N_("spoken")}


def settings(style: Style) -> Message:
    lines = [
        _("Board style: **{style}**", style=_(_STYLES[style])),
        _("Emoji draws the cards, text is plain, and spoken is written for screen readers."),
        SPACER,
        ngettext(
            "Games are kept until you delete them, or for {count} day if never played.",
            "Games are kept until you delete them, or for {count} days if never played.",
            UNPLAYED_DAYS,
        ),
    ]
    styles = [
        Button(capitalised(_(_STYLES[choice])), buttons.STYLE(index), enabled=choice is not style)
        for index, choice in enumerate(buttons.STYLES)
    ]
    data = [
        Button(_("Export my data"), buttons.EXPORT()),
        Button(_("Delete my data"), buttons.ASK_DELETE()),
    ]
    return Message(embed=embed(_("Settings"), lines), rows=[styles, data])


def asking_to_delete() -> Message:
    choices = [
        Button(_("Delete everything"), buttons.DELETE(), ButtonStyle.danger),
        Button(_("Cancel"), buttons.SETTINGS()),
    ]
    question = _(
        "**Delete all your data?** Your games, scores, streak and settings go from every server, "
        "for good. A daily that you have already tried stays used."
    )
    return Message(question, rows=[choices])


def deleted() -> Message:
    return Message(_("Your data has been deleted."))


def export(stored: dict[str, Any]) -> Message:
    name, data = "escalator-data.json", json.dumps(stored, ensure_ascii=False, indent=1).encode()
    if len(data) > _ZIP_ABOVE:
        packed = BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, data)
        name, data = "escalator-data.zip", packed.getvalue()
    text = _("Here is everything stored about you. An open daily's deal number is left out.")
    return Message(text, upload=Upload(name, data, _("Your Escalator data")))
