"""Holds every pane's records and moves them on as time passes and the user looks. It knows nothing of kitty."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .marks import Mark, Marks, ends_when_seen, mark_key, shown_state
from .notices import Notice, RateLimit, compose, is_noticeable, reason_to_hold, ripe_at
from .options import OPTIONS
from .pane import Pane
from .records import Record, is_busy

# Timers stand still while the machine sleeps, so a far deadline is approached in steps.
LONGEST_WAIT_S = 60


@dataclass
class Note:
    """An event for the journal."""

    record: Record
    event: str
    reason: str = ""


def place_of(record: Record) -> str:
    return f"{record.pane} {record.inner}"


class Board:
    """After update, the host sends `notices`, writes `notes`, empties both, and calls again at `deadline`."""

    def __init__(self, local_host: str) -> None:
        self.local_host = local_host
        self.panes: dict[int, Pane] = {}
        self.marks = Marks()
        self.rate = RateLimit()
        self.ripening: dict[str, Record] = {}  # dones whose notice waits to see them last
        self.notices: list[Notice] = []
        self.notes: list[Note] = []
        self.deadline = math.inf

    def pane(self, pane_id: int) -> Pane:
        return self.panes.setdefault(pane_id, Pane(pane_id))

    def set(self, pane_id: int, name: str, value: str, now: float) -> None:
        pane = self.pane(pane_id)
        pane.set(name, value, now)
        for record in pane.records():
            # The bar may be drawn before the next update.
            record.shown = shown_state(record, self.marks.of(record, now))
        for record in pane.announced if name == "aw_state" else ():
            mark = self.marks.of(record, now)
            if mark.notice == "notified" and not mark.repeated:
                mark.repeated = True
                self.notes.append(Note(record, "held", "same-episode"))

    def shown(self, pane_ids: list[int]) -> list[Record]:
        return [record for i in pane_ids if i in self.panes for record in self.panes[i].records() if record.shown]

    def is_busy(self) -> bool:
        return any(is_busy(record.shown) for record in self.shown(list(self.panes)))

    def mark_unread(self, pane_id: int, now: float) -> None:
        pane = self.pane(pane_id)
        resting: dict[str, Record] = {}
        for record in pane.records():
            if record.visible and record.state in ("done", "error", "idle"):
                resting.setdefault(record.inner, record)
        if not resting:
            pane.attention = resting[""] = pane.own(Record("done", quiet=True))
        for record in resting.values():
            mark = self.marks.of(record, now)
            mark.seen, mark.unread, mark.pinned = False, True, True
            self.notes.append(Note(record, "unread"))

    def test_notice(self, pane_id: int, now: float) -> None:
        if OPTIONS["notices"]["enabled"] and self.rate.free_at("test", now) <= now:
            self.rate.spend("test", now)
            self.notices.append(Notice(pane_id, "aw test notice", "Notices reach you."))

    def update(self, looked_at: list[int], now: float) -> None:
        self.deadline = math.inf
        live = [record for i in sorted(self.panes) for record in self.panes[i].records()]
        ripening, self.ripening = self.ripening, {}
        for record in live:
            self._expire(record, now)
            mark = self.marks.of(record, now)
            looked = record.visible and record.pane in looked_at
            self._see(record, mark, looked, now)
            record.shown = shown_state(record, mark)
            if is_noticeable(record) and mark.notice in ("", "rate-limit"):
                self._notify(record, mark, looked, now)
            ripening.pop(mark_key(record), None)
        for _, record in sorted(ripening.items()):
            self._hold(record, self.marks.of(record, now), "too-short")
        self.marks.prune(live)

    def _reached(self, moment: float, now: float) -> bool:
        """Whether the moment has come; if not, the board asks to be called then."""
        if moment > now:
            self.deadline = min(self.deadline, moment, now + LONGEST_WAIT_S)
        return moment <= now

    def _expire(self, record: Record, now: float) -> None:
        """A limit ends by this clock, or by its wrapper's, which then says idle with the limit's episode and until."""
        if record.until and (record.state == "idle" or record.state == "limited" and self._reached(record.until, now)):
            record.state, record.since, record.quiet, record.message = "done", record.until, True, "the limit has reset"
            record.episode += ":reset"

    def _see(self, record: Record, mark: Mark, looked: bool, now: float) -> None:
        if record.server and record.seen_in_tmux != mark.seen_in_tmux:
            mark.seen = mark.seen_in_tmux = record.seen_in_tmux
        mark.pinned = mark.pinned and looked
        if not looked or mark.pinned or mark.seen or not ends_when_seen(record, mark):
            mark.looked_since = None
            return
        if mark.looked_since is None:
            mark.looked_since = now
        if self._reached(mark.looked_since + OPTIONS["seen"]["delay_ms"] / 1000, now):
            mark.seen, mark.unread = True, False
            self.notes.append(Note(record, "seen"))

    def _notify(self, record: Record, mark: Mark, looked: bool, now: float) -> None:
        reason = reason_to_hold(record, mark)
        if reason:
            self._hold(record, mark, reason)
        elif not self._reached(ripe_at(record, mark), now):
            self.ripening[mark_key(record)] = record
        elif looked:
            self._hold(record, mark, "looked-at")
        elif not self._reached(self.rate.free_at(place_of(record), now), now):
            self._hold(record, mark, "rate-limit")
        else:
            mark.notice = "notified"
            self.rate.spend(place_of(record), now)
            self.notices.append(compose(record, self.local_host, now))
            self.notes.append(Note(record, "notified"))

    def _hold(self, record: Record, mark: Mark, reason: str) -> None:
        if mark.notice != reason:
            mark.notice = reason
            self.notes.append(Note(record, "held", reason))
