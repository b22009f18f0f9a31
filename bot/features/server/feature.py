"""Installs the server's subjects: departure, daily post, champion's role, panel and welcome."""

from functools import partial

from bot.features.coach.model import CLEARED
from bot.features.daily.model import TRIES
from bot.features.server import champion, departure, panel, role_checks, welcome
from bot.features.server.admin import views as admin_views
from bot.features.server.admin.service import Admin, Inspections
from bot.features.server.daily_post import store as post_store
from bot.features.server.daily_post.delivery import DailyPostSender
from bot.features.server.daily_post.model import EDITING, EDITS, POSTING, POSTS
from bot.features.server.daily_post.service import (
    DailyPosts,
    PostContents,
    after_ending,
    after_hiding,
    after_second_chance,
    after_settling,
)
from bot.features.standings.settled.service import Settling
from bot.game.delivery.server_languages import ServerLanguages
from bot.game.service.endings import Endings
from bot.game.service.erasure import Erasure
from bot.game.service.members import Members
from bot.game.wiring import Feature, Services


def _install_daily_post(services: Services) -> None:
    bot = services.bot
    posts = services.build(DailyPosts)
    services.build(PostContents)
    services.get(Endings).listen(TRIES, after_ending)
    services.get(Endings).listen(CLEARED, after_second_chance)
    services.get(Members).listen(post_store.mark_running_changed_for)
    services.get(Members).listen_for_hiding(after_hiding)
    services.get(Settling).listen(after_settling)
    services.get(Erasure).listen(post_store.mark_changed_for)
    bot.restore_listeners.append(post_store.after_restore)
    bot.dispatcher.add_job(POSTING, posts.post_if_due)
    bot.dispatcher.add_job(EDITING, posts.edit_if_due)
    bot.dispatcher.add("forget old daily posts", posts.forget_old_posts)
    sender = services.build(DailyPostSender)
    bot.outbox_sender.register(POSTS, sender.post, posts.on_post_failure)
    bot.outbox_sender.register(EDITS, sender.edit, posts.on_edit_failure)


def _install_champion(services: Services) -> None:
    bot = services.bot
    roles = services.build(champion.ChampionRoles)
    services.get(Members).listen_for_hiding(champion.after_hiding)
    services.get(Settling).listen(champion.move_after_settling)
    services.get(Erasure).listen(champion.before_erasing)
    bot.dispatcher.add_job(champion.MOVING, roles.move_if_due)
    bot.outbox_sender.register(
        champion.ROLE_UPDATES, partial(champion.move_role, roles), roles.on_failure
    )
    bot.outbox_sender.register(
        champion.ROLE_REMOVALS,
        partial(champion.remove_from_deleted_player, roles),
        roles.on_removal_failure,
    )


def _install_panel(services: Services) -> None:
    bot = services.bot
    panels = services.build(panel.Panels)
    services.get(Endings).listen(TRIES, panel.after_ending)
    services.get(Members).listen(panel.recount_for)
    services.get(Erasure).listen(panel.recount_for)
    bot.dispatcher.add_job(panel.UPDATING, panels.update_if_due)
    send = partial(panel.update_panel, panels, services.get(ServerLanguages))
    bot.outbox_sender.register(panel.UPDATES, send, panels.on_failure)
    bot.outbox_sender.register(panel.REMOVALS, panel.delete_panel)


def install(services: Services) -> None:
    departures = services.build(departure.Departures)
    services.bot.dispatcher.add(departure.FORGETTING, departures.delete_expired)
    _install_daily_post(services)
    _install_champion(services)
    _install_panel(services)
    services.build(Inspections)
    services.build(Admin)
    services.build(welcome.Welcomes)
    departures.listen(welcome.forget_greetings)
    send = partial(welcome.post_welcome, services.get(ServerLanguages))
    services.bot.outbox_sender.register(welcome.WELCOMES, send)


FEATURE = Feature(
    install=install,
    tables=(
        departure.DEPARTURES,
        *(post_store.SCHEDULES, post_store.POSTED),
        *champion.TABLES,
        panel.PANELS,
        welcome.GREETINGS,
    ),
    wording=lambda error: admin_views.refusal(error) or role_checks.refusal(error),
)
