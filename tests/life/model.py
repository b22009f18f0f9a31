"""What one server must show once things are quiet. It shares no code with the bot."""

from copy import deepcopy
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
TIME_TO_FINISH = timedelta(minutes=30)
BEST_OF = {"day": 1, "week": 5, "month": 20}


def period(span, date):
    """The span, and the first date of the one that holds `date`."""
    firsts = {"day": date, "week": date - date.weekday() * DAY, "month": date.replace(day=1)}
    return span, firsts[span]


def periods_ending_on(date):
    return [period(span, date) for span in BEST_OF if period(span, date + DAY)[1] > date]


class Server:
    def __init__(self, now):
        self.now, self.zone = now, "UTC"
        self.played = {}  # each player's dates
        self.open = {}  # the date and the score so far of a player's unfinished try
        self.results = {}  # by date and player
        self.ended_at = {self.today - DAY: now.replace(hour=0)}  # by date
        self.settled = self.today - 2 * DAY  # up to this date
        self.tables, self.titles = {}, {}  # each settled period's totals
        self.hidden, self.away = set(), set()
        self.down, self.lost = [], []  # from when until when
        self.role_week = None

    def date_at(self, moment):
        return moment.astimezone(ZoneInfo(self.zone)).date()

    @property
    def today(self):
        return self.date_at(self.now)

    @property
    def last_due(self):
        due = [date for date, at in self.ended_at.items() if at + TIME_TO_FINISH <= self.now]
        return max(due, default=self.settled)

    def totals(self, span, first):
        scores = {}
        for (date, player), score in self.results.items():
            if period(span, date) == (span, first):
                scores.setdefault(player, []).append(score)
        return {p: sum(sorted(each, reverse=True)[: BEST_OF[span]]) for p, each in scores.items()}

    def pass_time(self, until):
        date, self.now = self.today, until
        while date < self.today:
            self.ended_at[date] = datetime.combine(date + DAY, time(), ZoneInfo(self.zone))
            date += DAY
        date = self.settled + DAY
        while date <= self.last_due:
            self._settle(date)
            date += DAY

    def _settle(self, date):
        for player, (began_on, score) in self.open.items():
            if began_on == date and player not in self.away:
                self.results[date, player] = score
        for each in periods_ending_on(date):
            if totals := self.totals(*each):
                self.tables[each], self.settled = totals, date
            if each[0] != "day" and totals:
                self.titles.setdefault(each, dict(totals) if len(totals) > 1 else {})

    def move_zone(self, zone):
        date, self.zone = self.today, zone
        while date < self.today:
            self.ended_at[date] = self.now
            date += DAY
        self.ended_at = {date: at for date, at in self.ended_at.items() if date < self.today}

    def begin(self, player):
        self.played.setdefault(player, set()).add(self.today)
        self.open[player] = self.today, 0

    def score(self, player, score):
        self.open[player] = self.open[player][0], score

    def finish(self, player):
        date, score = self.open.pop(player)
        if date > self.settled and player not in self.away:
            self.results[date, player] = score

    def leave(self, player):
        self.away.add(player)
        self.results = {key: score for key, score in self.results.items() if key[1] != player}

    def delete(self, player):
        self.played.pop(player, None)
        self.open.pop(player, None)
        self.results = {key: score for key, score in self.results.items() if key[1] != player}
        for totals in (*self.tables.values(), *self.titles.values()):
            self.vacate(totals, player)

    def vacate(self, totals, player):
        score = totals.pop(player, None)
        if score is not None and player not in self.hidden:
            totals[object()] = score

    def restored(self, backup, deleted):
        """Play and settings go back. Deletions, hiding, leaving and titles do not."""
        old = deepcopy(backup)
        old.hidden = self.hidden
        old.lost.append((backup.now, self.now))
        old.down.append((backup.now, self.now))
        for player in deleted:
            old.delete(player)
        for player in self.away:
            old.leave(player)
        old.titles = self.titles
        for totals in old.titles.values():
            for player in [p for p in totals if isinstance(p, str) and p not in old.played]:
                old.vacate(totals, player)  # the backup does not know their name
        old.pass_time(self.now)
        return old

    def table(self, span, date):
        totals = self.tables.get(period(span, date)) or self.totals(*period(span, date))
        return {p: s for p, s in totals.items() if isinstance(p, str) and p not in self.hidden}

    def champions(self, span, first):
        """Each with their total."""
        shown = {
            p: s for p, s in self.titles.get((span, first), {}).items() if p not in self.hidden
        }
        best = max(shown.values(), default=0)
        return {p: s for p, s in shown.items() if isinstance(p, str) and s == best > 0}

    def role_holders(self):
        last_week = period("week", self.last_due + DAY - 7 * DAY)[1]
        self.role_week = max(self.role_week or last_week, last_week)
        return self.champions("week", self.role_week).keys() - self.away

    def streak(self, player):
        def is_missed(date):
            was_down = any(self.date_at(a) < date < self.date_at(b) for a, b in self.down)
            was_lost = any(self.date_at(a) <= date <= self.date_at(b) for a, b in self.lost)
            return date < self.today and date not in dates and not (was_down or was_lost)

        dates = self.played.get(player, set())
        date, length = max([self.today, *dates]), 0
        while dates and date >= min(dates) and not (is_missed(date) and is_missed(date - DAY)):
            length += date in dates
            date -= DAY
        return length
