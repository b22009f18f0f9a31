"""Finding the leaders of a week or a month, and who was in form."""

from bot.features.daily import store as daily_store
from bot.features.standings import store as standings_store
from bot.features.standings.model import ScoringWindow, Unit
from bot.features.standings.settled import store
from bot.features.standings.settled.model import Contender
from bot.platform.database.sql import Sql

FORM_WEEKS = 8
# A week of fewer days than this is no measure of a player.
FEWEST_DAYS = 3
# Someone whose week is below this share of their best is not in form, whatever the others did.
LEAST_FORM = 0.75
# A week with more players than this names nobody as in form, since that reads all of their weeks.
MOST_FOR_FORM = 500


async def _in_form(db: Sql, server: int, week: ScoringWindow) -> Contender | None:
    """Whose week stands highest against their own best recent one, leaving out the champions.

    Last week's total or a mean, in place of the best, could be lowered by losing on purpose.
    """
    everyone = await standings_store.page(db, week.table(server), 0, MOST_FOR_FORM + 1)
    others = [row for row in everyone if 0 < row.total.score < everyone[0].total.score]
    if not others or len(everyone) > MOST_FOR_FORM:
        return None
    best = await daily_store.best_weeks(
        db,
        [row.player for row in others],
        range(week.first - 7 * FORM_WEEKS, week.first),
        best_of=week.best_of,
        fewest_days=FEWEST_DAYS,
    )
    form = {row: row.total.score / best[row.player] for row in others if best.get(row.player)}
    row = max(form, key=form.__getitem__, default=None)
    if row is None or form[row] < LEAST_FORM:
        return None
    return Contender(
        player=row.player,
        score=row.total.score,
        finished=row.total.finished,
        earlier_best=best[row.player],
    )


async def contenders(db: Sql, server: int, window: ScoringWindow) -> list[Contender]:
    """The players to store for a period that is being settled. It has no title without any."""
    if not await store.has_enough_for_a_title(db, window.table(server)):
        return []
    found = {each.player: each for each in await store.leaders_in_totals(db, window.table(server))}
    if window.unit is Unit.WEEK and (in_form := await _in_form(db, server, window)):
        found[in_form.player] = in_form
    return list(found.values())


async def to_be_named(
    db: Sql, server: int, window: ScoringWindow, found: list[Contender]
) -> list[int]:
    """Those of the contenders whom a post would name."""
    top = await standings_store.page(db, window.table(server), 0, 1)
    return [
        each.player
        for each in found
        if each.earlier_best or (top and each.score == top[0].total.score)
    ]
