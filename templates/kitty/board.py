"""The board holds every pane's records, and decides what is shown, seen and notified. It knows nothing of kitty."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from .banners import Banners
from .connection import Context
from .marks import Mark, Marks, ends_when_seen, mark_key, shown_state
from .notices import Notification, RateLimit, compose, earliest_moment, is_notifiable, is_worth_a_reminder, reason_to_hold
from .options import OPTIONS
from .pane import Pane
from .records import Record, is_busy, is_in_use, place_of

# Timers stand still while the machine sleeps, so a far deadline is approached in steps.
LONGEST_WAIT_S = 60
# The banner that says why the user has not arrived somewhere has this place.
ADVICE = "advice"


def is_resting(record: Record) -> bool:
    """Only such a record can be marked unread."""
    return record.state in ("done", "error", "idle")


@dataclass
class JournalEntry:
    record: Record
    event: str
    reason: str = ""


@dataclass
class Board:
    """After each update, the caller acts on `notifications`, `advice`, `entries` and `banners.withdrawn`, and empties them.

    It updates again at `deadline`.
    """

    host_names: list[str]  # A Mac's name follows its network. These are all that this machine has had, with the present one last.
    panes: dict[int, Pane] = field(default_factory=dict)
    marks: Marks = field(default_factory=Marks)
    rate: RateLimit = field(default_factory=RateLimit)
    delayed: dict[str, Record] = field(default_factory=dict)  # These dones have not yet lasted long enough for a notification.
    notifications: list[Notification] = field(default_factory=list)
    advice: list[Notification] = field(default_factory=list)  # These answer what the user has just done, so they are always banners.
    banners: Banners = field(default_factory=Banners)
    entries: list[JournalEntry] = field(default_factory=list)
    deadline: float = math.inf

    def learn_host_name(self, name: str) -> None:
        self.host_names = [*(other for other in self.host_names if other != name), name]

    def pane(self, pane_id: int) -> Pane:
        return self.panes.setdefault(pane_id, Pane(pane_id))

    def set(self, pane_id: int, name: str, value: str, context: Context, now: float) -> None:
        pane = self.pane(pane_id)
        pane.set(name, value, context, now)
        for record in pane.records():
            # The bar may be drawn before the next update.
            record.shown = shown_state(record, self.marks.of(record, now))
        for record in pane.announced if name == "aw_state" else ():
            mark = self.marks.of(record, now)
            if mark.outcome == "notified" and not mark.was_repeated:
                mark.was_repeated = True
                self.entries.append(JournalEntry(record, "held", "same-episode"))

    def shown(self, pane_ids: list[int]) -> list[Record]:
        """Returns the panes' own records that show something."""
        return [record for record in self.listed(pane_ids) if not record.elsewhere]

    def listed(self, pane_ids: list[int]) -> list[Record]:
        """Returns those, and also the records of other sessions that the panes hold."""
        return [record for i in pane_ids if i in self.panes for record in self.panes[i].records() if record.shown]

    def outline(self) -> list[tuple[int, str]]:
        """Two outlines differ if an update between them has changed what the tabs show."""
        return [(record.pane, record.shown) for record in self.listed(list(self.panes))]

    def is_busy(self) -> bool:
        return any(is_busy(record.shown) for record in self.listed(list(self.panes)))

    def current(self, old: Record) -> Record | None:
        """Returns the record that now stands for a pane inside tmux, which may have moved to another client, or None if it has gone."""
        if not old.server:
            return old
        wanted = old.server.host, old.server.socket, old.inner
        for pane_id in sorted(self.panes, key=lambda i: (i != old.pane, i)):
            for record in self.panes[pane_id].announced:
                if record.server and (record.server.host, record.server.socket, record.inner) == wanted:
                    return next((same for same in self.panes[pane_id].announced if mark_key(same) == mark_key(old)), record)
        return None

    def mark_unread(self, pane_id: int, now: float) -> None:
        pane = self.pane(pane_id)
        resting: dict[str, Record] = {}
        for record in pane.records():
            if is_in_use(record) and is_resting(record):
                resting.setdefault(record.inner, record)
        if not resting:
            pane.attention = resting[""] = pane.adopt(Record("done", quiet=True))
        for record in resting.values():
            self.light(record, now)

    def light(self, record: Record, now: float) -> None:
        mark = self.marks.of(record, now)
        mark.seen, mark.unread, mark.awaits_leaving = False, True, True
        self.entries.append(JournalEntry(record, "unread"))

    def test_notification(self, pane_id: int, now: float) -> None:
        if OPTIONS["notices"]["enabled"] and self.rate.free_at("test", now) <= now:
            self.rate.spend("test", now)
            self.notifications.append(Notification(pane_id, "aw test notice", "Notices reach you."))

    def advise(self, advice: Notification) -> None:
        advice.id = self.banners.add(ADVICE, "")
        self.advice.append(advice)

    def withdraw_advice(self) -> None:
        self.banners.withdraw(ADVICE)

    def update(self, looked_at: list[int], now: float) -> None:
        self.deadline = math.inf
        live = [record for i in sorted(self.panes) for record in self.panes[i].records()]
        delayed, self.delayed = self.delayed, {}
        for record in live:
            self._expire(record, now)
            mark = self.marks.of(record, now)
            looked = record.pane in looked_at and (record.visible if OPTIONS["seen"]["scope"] == "tab" else is_in_use(record))
            self._see(record, mark, looked, now)
            record.shown = shown_state(record, mark)
            if is_notifiable(record) and mark.outcome in ("", "rate-limit"):
                self._notify(record, mark, looked, now)
            # The user may have walked away from the pane that has the focus, so that holds no reminder back.
            if is_worth_a_reminder(record, mark):
                self._remind(record, mark, now)
            delayed.pop(mark_key(record), None)
        for _, record in sorted(delayed.items()):
            self._hold(record, self.marks.of(record, now), "too-short")
        lasting = {mark_key(record) for record in live if record.shown == record.state}
        self.banners.keep_only(lasting, now, lambda moment: self._reached(moment, now))
        self.marks.prune(live)

    def _reached(self, moment: float, now: float) -> bool:
        """Tells whether the moment has come. If it has not, the board asks for an update then."""
        if moment > now:
            self.deadline = min(self.deadline, moment, now + LONGEST_WAIT_S)
        return moment <= now

    def _expire(self, record: Record, now: float) -> None:
        """Turns a limit that has reset into a done. If the wrapper notices first, it announces idle with the limit's `until`."""
        if record.until and (record.state == "idle" or record.state == "limited" and self._reached(record.until, now)):
            record.state, record.since, record.quiet, record.message = "done", record.until, True, "the limit has reset"
            record.episode += ":reset"

    def _see(self, record: Record, mark: Mark, looked: bool, now: float) -> None:
        if record.server and record.seen_in_tmux != mark.seen_in_tmux:
            mark.seen = mark.seen_in_tmux = record.seen_in_tmux
        if record.server and record.unread_in_tmux != mark.unread_in_tmux:
            mark.unread = mark.awaits_leaving = mark.unread_in_tmux = record.unread_in_tmux
            mark.seen = mark.seen and not mark.unread
        mark.awaits_leaving = mark.awaits_leaving and looked
        if not looked or mark.awaits_leaving or mark.seen or not ends_when_seen(record, mark):
            mark.looked_since = None
            return
        if mark.looked_since is None:
            mark.looked_since = now
        if self._reached(mark.looked_since + OPTIONS["seen"]["delay_ms"] / 1000, now):
            mark.seen, mark.unread = True, False
            self.entries.append(JournalEntry(record, "seen"))

    def _notify(self, record: Record, mark: Mark, looked: bool, now: float) -> None:
        reason = reason_to_hold(record, mark)
        if record.notified_before:
            mark.outcome, mark.was_repeated = "notified", True
            self.entries.append(JournalEntry(record, "held", "same-episode"))
        elif reason:
            self._hold(record, mark, reason)
        elif not self._reached(earliest_moment(record, mark), now):
            self.delayed[mark_key(record)] = record
        elif looked:
            self._hold(record, mark, "looked-at")
        elif not self._reached(self.rate.free_at(place_of(record), now), now):
            self._hold(record, mark, "rate-limit")
        else:
            mark.outcome = "notified"
            self.rate.spend(place_of(record), now)
            self._send(record, "notified", now)

    def _remind(self, record: Record, mark: Mark, now: float) -> None:
        if self._reached(mark.arrived + OPTIONS["notices"]["remind_after_s"], now) and self._reached(self.rate.free_at("", now), now):
            mark.was_reminded = True
            self.rate.spend("", now)
            self._send(record, "reminded", now)

    def _send(self, record: Record, event: str, now: float) -> None:
        notification = compose(record, self.host_names, event == "reminded", now)
        if not OPTIONS["notices"]["command"]:
            notification.id = self.banners.add(place_of(record), mark_key(record), may_move=bool(record.server))
        self.notifications.append(notification)
        self.entries.append(JournalEntry(record, event))

    def _hold(self, record: Record, mark: Mark, reason: str) -> None:
        if mark.outcome != reason:
            mark.outcome = reason
            self.entries.append(JournalEntry(record, "held", reason))
