from discord import ButtonStyle

from bot.features.account import buttons
from bot.features.reminder.views import reminder_button
from bot.game.model import UNPLAYED_DAYS, Preferences, Style
from bot.platform.discord.messages import SPACER, Button, Menu, Message, Upload, embed
from bot.text.formats import capitalised
from bot.text.language import N_, _, ngettext
from bot.text.typed_languages import AUTOMATIC, on_offer

_STYLES = {
    Style.EMOJI: N_("emoji"),
    Style.TEXT: N_("text"),
    Style.SPOKEN: N_("spoken"),
    Style.PLAIN: N_("plain"),
}


def _language_menu(chosen: str | None) -> Menu:
    # The globe is for one who has picked a language that they cannot read.
    names = {AUTOMATIC: _("Language: as in Discord"), **on_offer()}
    options = {code: f"🌐 {name}" for code, name in names.items()}
    return Menu(
        buttons.CHOOSE_LANGUAGE(), options, chosen if chosen and chosen in options else AUTOMATIC
    )


def settings(preferences: Preferences) -> Message:
    style, auto_draw = preferences.style, preferences.auto_draw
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
    # Outside the embed, or those who need it could not see it.
    pointer = None if style is Style.PLAIN else _("-# Buttons but no board? Choose **Plain**.")
    return Message(
        pointer,
        embed(_("Settings"), lines),
        [
            [_language_menu(preferences.language)],
            styles[:2],
            styles[2:],
            [switch, reminder_button()],
            data,
        ],
    )


def asking_to_delete() -> Message:
    choices = [
        [Button(_("Delete everything"), buttons.DELETE(), ButtonStyle.danger)],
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


def export(name: str, data: bytes) -> Message:
    text = _(
        "Here is everything stored about you. Deal numbers that are still secret are left out."
    )
    return Message(text, upload=Upload(name, data, _("Your Escalator data")))
