"""Remembers what has been seen and notified. There is one mark for each episode, which is one stay of a pane in one state."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .options import OPTIONS
from .records import Record, place_of
from .text import one_line

# An episode id of this length is taken to be unique, so it is known again in another pane or after a restart.
UNIQUE_ID = 10
MAX_MARKS = 250


@dataclass
class Mark:
    arrived: float
    last_used: float
    seen: bool = False
    unread: bool = False
    awaits_leaving: bool = False  # The user has marked the pane unread, and has not looked away since.
    looked_since: float | None = None
    # These two hold what tmux last said, so that only a change there overrules what the user has done here.
    seen_in_tmux: bool = False
    unread_in_tmux: bool = False
    outcome: str = ""  # This is "notified", or the reason why the notification was held back.
    was_repeated: bool = False
    was_reminded: bool = False


def mark_key(record: Record) -> str:
    scope = "" if len(record.episode) >= UNIQUE_ID else place_of(record)
    return f"{scope} {record.state} {record.episode}"


def ends_when_seen(record: Record, mark: Mark) -> bool:
    return bool(OPTIONS["states"][record.state]["until_seen"]) or mark.unread


def shown_state(record: Record, mark: Mark) -> str:
    if mark.seen and ends_when_seen(record, mark):
        return "idle" if record.of_agent else ""
    return "done" if mark.unread and record.state == "idle" else record.state


@dataclass
class Marks:
    by_key: dict[str, Mark] = field(default_factory=dict)

    def of(self, record: Record, now: float) -> Mark:
        mark = self.by_key.setdefault(mark_key(record), Mark(now, now))
        mark.last_used = now
        return mark

    def learn(self, line: dict[str, Any], now: float) -> None:
        """Takes in a line of the journal, which tmux, aw focus and other terminals write too."""
        record = Record(one_line(line.get("state"), 16), one_line(line.get("episode"), 80))
        event = line.get("event")
        if len(record.episode) < UNIQUE_ID or event not in ("seen", "unread", "notified", "reminded"):
            return
        if record.episode.endswith(":reset"):
            # A limit that has reset is a done here, whatever state the writer of the line gave it.
            record.state = "done"
        mark = self.of(record, now)
        if event == "notified":
            mark.outcome = "notified"
        elif event == "reminded":
            mark.was_reminded = True
        else:
            mark.seen, mark.unread = event == "seen", event == "unread"

    def prune(self, live: list[Record]) -> None:
        """Forgets the oldest episodes that no pane shows."""
        if len(self.by_key) > len(live) + 2 * MAX_MARKS:
            kept = {mark_key(record) for record in live}
            past = sorted((mark.last_used, key) for key, mark in self.by_key.items() if key not in kept)
            for _, key in past[:-MAX_MARKS]:
                del self.by_key[key]
