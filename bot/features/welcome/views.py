"""The welcome, and the offer to set up."""

from bot.features.admin.views.set_up import set_up_button
from bot.features.daily.views import daily_button
from bot.features.lesson.views.exercises import learn_button
from bot.platform.discord.messages import Message, embed
from bot.platform.discord.portal import invite_link
from bot.text.language import _


def welcome() -> Message:
    lines = [
        _("Clear a pyramid of cards, one rank up or down at a time."),
        _("Everyone here gets the same deal each day. Type `/escalator` to practise."),
    ]
    rows = [[daily_button()], [learn_button(), set_up_button()]]
    return Message(embed=embed(_("Escalator"), lines), rows=rows)


def offer(application: int | None, *, has_bot: bool) -> Message:
    text = _("You manage this server. One post a day can show everyone's scores here.")
    if has_bot:
        return Message(text, rows=[[set_up_button()]])
    link = f"<{invite_link(application)}>"  # the brackets stop a preview
    return Message("\n".join([text, _("[Add the bot]({link}) to have it.", link=link)]))
