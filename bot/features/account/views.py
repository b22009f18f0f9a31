"""The settings screen, and the messages about exporting and deleting."""

from discord import ButtonStyle

from bot.features.account import buttons
from bot.features.account.model import ExportFile
from bot.features.reminder.views import reminder_button
from bot.game.model import UNPLAYED_DAYS, Preferences, Style
from bot.platform.discord.messages import SPACER, Button, Menu, Message, Upload, embed
from bot.text.formats import capitalised
from bot.text.language import N_, _, ngettext
from bot.text.typed_languages import AUTOMATIC, language_names

_STYLES = {
    Style.EMOJI: N_("emoji"),
    Style.TEXT: N_("text"),
    Style.SPOKEN: N_("spoken"),
    Style.PLAIN: N_("plain"),
}


def _language_menu(chosen: str | None) -> Menu:
    # The globe marks the menu for a player who has picked a language that they cannot read.
    names = {AUTOMATIC: _("Language: as in Discord"), **language_names()}
    options = {code: f"🌐 {name}" for code, name in names.items()}
    return Menu(
        custom_id=buttons.CHOOSE_LANGUAGE(),
        options=options,
        chosen=chosen if chosen and chosen in options else AUTOMATIC,
    )


def settings(preferences: Preferences) -> Message:
    style = preferences.style
    auto_draw = preferences.auto_draw
    lines = [
        _("Board style: **{style}**", style=_(_STYLES[style])),
        _("Spoken is for screen readers. Plain is text with no embed."),
        SPACER,
        _("Auto-draw: **on**") if auto_draw else _("Auto-draw: **off**"),
        _("It draws for you when nothing plays."),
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
    label = _("Turn Auto-draw off") if auto_draw else _("Turn Auto-draw on")
    switch = Button(label, buttons.SET_AUTO_DRAW(not auto_draw))
    # This goes outside the embed, because those who need it cannot see embeds.
    pointer = None if style is Style.PLAIN else _("-# Buttons but no board? Choose **Plain**.")
    return Message(
        pointer,
        embed=embed(_("Settings"), lines),
        rows=[
            [_language_menu(preferences.language)],
            styles[:2],
            styles[2:],
            [switch, reminder_button()],
            data,
        ],
    )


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
    text = _(
        "Here is everything stored about you. Deal numbers that are still secret are left out."
    )
    return Message(
        text, upload=Upload(filename=file.name, data=file.data, alt_text=_("Your Escalator data"))
    )
