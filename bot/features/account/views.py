"""The settings screen, and the messages about exporting and deleting."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.deals import STOCK, Deal
from bot.engine.pyramid import MASKS
from bot.engine.rules import Mode, Position
from bot.engine.sight import see
from bot.features.account import buttons
from bot.features.account.model import ExportFile
from bot.features.reminder.views import reminder_button
from bot.game.model import UNPLAYED_DAYS, Preferences, Style
from bot.game.views import picturing, pyramid
from bot.game.views.emoji import EmojiSet
from bot.game.views.table import Table
from bot.game.views.viewer import Viewer
from bot.platform.discord.messages import Button, Control, Menu, Message, Upload, embed
from bot.text.formats import capitalised
from bot.text.language import N_, _, ngettext
from bot.text.typed_languages import AUTOMATIC, language_names

_STYLES = {
    Style.EMOJI: N_("emoji"),
    Style.PICTURE: N_("picture"),
    Style.TEXT: N_("text"),
    Style.SPOKEN: N_("spoken"),
    Style.PLAIN: N_("plain"),
}


_ABOUT = {
    Style.EMOJI: N_("The quickest to load."),
    Style.PICTURE: N_("Large cards, on every device."),
    Style.TEXT: N_("A card in [ ] is uncovered."),
    Style.SPOKEN: N_("For screen readers."),
    Style.PLAIN: N_("For when Discord hides the board."),
}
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
        custom_id=buttons.CHOOSE_LANGUAGE(),
        options=options,
        chosen=chosen if chosen and chosen in options else AUTOMATIC,
    )


def _style_buttons(chosen: Style) -> list[Button]:
    return [
        Button(
            capitalised(_(name)),
            buttons.STYLE(buttons.STYLES.index(style)),
            enabled=style is not chosen,
        )
        for style, name in _STYLES.items()
    ]


def settings(preferences: Preferences, viewer: Viewer, emoji: EmojiSet) -> Message:
    """The settings, with a preview of the style that is chosen."""
    style = preferences.style
    drawn_as = viewer.style_for_play(style)
    auto_draw = preferences.auto_draw
    picture = picturing.of_table(_PREVIEW, drawn_as)
    lines = [
        _("Auto-draw: **on**") if auto_draw else _("Auto-draw: **off**"),
        _("Board style: **{style}**", style=_(_STYLES[style])),
        _(_ABOUT[style])
        if drawn_as is style
        else _("Pictures are not allowed here, so you get emoji."),
        *([] if picture else [pyramid.draw(_PREVIEW, drawn_as, emoji)]),
    ]
    styles = _style_buttons(style)
    data = [
        Button(_("Export my data"), buttons.EXPORT()),
        Button(_("Delete my data"), buttons.ASK_DELETE()),
    ]
    label = _("Turn Auto-draw off") if auto_draw else _("Turn Auto-draw on")
    switch = Button(label, buttons.SET_AUTO_DRAW(not auto_draw))
    # This goes outside the embed, because those who need it cannot see embeds.
    pointer = None if style is Style.PLAIN else _("-# Buttons but no board? Choose **Plain**.")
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
        [Button(_("Delete everything"), buttons.DELETE(), style=ButtonStyle.danger)],
        [Button(_("Cancel"), buttons.SETTINGS())],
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
