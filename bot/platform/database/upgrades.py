"""The backup that is taken before a database is migrated, since an older version cannot open it."""

import logging
from datetime import datetime
from pathlib import Path

from bot.errors import SetupError
from bot.platform import installation
from bot.platform.clock import Clock
from bot.platform.database import schema
from bot.platform.database.backup_folder import UPGRADE_FILES, BackupFolder

log = logging.getLogger(__name__)

KEPT_DAYS = 30


async def _copy(folder: BackupFolder, now: datetime) -> Path:
    # An upgrade that was interrupted has its backup, unless a bot has run since.
    last_seen = (await installation.history(folder.db)).last_seen or 0
    earlier = await folder.backups(UPGRADE_FILES)
    if earlier and earlier[-1].taken_at > last_seen:
        return earlier[-1].path
    log.info("Copying the database before upgrading it. It is safe to stop.")
    return await folder.add(f"escalator-before-upgrade-{now:%Y-%m-%d-%H%M%S}", now)


async def back_up_if_outdated(folder: BackupFolder, clock: Clock) -> None:
    """Raise, leaving the database as it is, if it needs a backup and none can be made."""
    scripts = schema.migrations()
    if await schema.readable_version(folder.db, scripts) in (0, len(scripts)):
        return
    try:
        path = await _copy(folder, clock())
    except SetupError as error:
        raise SetupError(
            f"The database was not upgraded, because it could not be copied first. {error} "
            "Mend that, or set `backup_dir` elsewhere. To upgrade with no copy, set "
            "ESCALATOR_UPGRADE_BACKUP=false, or write  upgrade_backup = false  in config.toml."
        ) from None
    log.warning(
        "The database as it was before this upgrade is kept for %d days in %s", KEPT_DAYS, path
    )


async def delete_expired(folder: BackupFolder, clock: Clock) -> None:
    """Delete these backups in time, because they hold players who have since deleted their data."""
    oldest_kept = clock().timestamp() - KEPT_DAYS * 86400
    if expired := [
        each for each in await folder.backups(UPGRADE_FILES) if each.taken_at < oldest_kept
    ]:
        await folder.remove(expired)
