"""Remembers, by episode, what has been seen and notified."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .options import OPTIONS
from .records import Record
from .text import one_line

# An id this long is taken to be unique, so it is known again in another pane or after a restart.
UNIQUE_ID = 10
MAX_MARKS = 250


@dataclass
class Mark:
    first: float  # when the episode arrived
    used: float
    seen: bool = False
    unread: bool = False  # the user asked for the dot
    pinned: bool = False  # and has not looked away since
    looked_since: float | None = None
    seen_in_tmux: bool = False
    notice: str = ""  # "notified", or why it was held back
    repeated: bool = False


def mark_key(record: Record) -> str:
    scope = "" if len(record.episode) >= UNIQUE_ID else f"{record.pane} {record.inner}"
    return f"{scope} {record.state} {record.episode}"


def ends_when_seen(record: Record, mark: Mark) -> bool:
    return bool(OPTIONS["states"][record.state]["until_seen"]) or mark.unread


def shown_state(record: Record, mark: Mark) -> str:
    if mark.seen and ends_when_seen(record, mark):
        return "idle" if record.of_agent else ""
    return "done" if mark.unread and record.state == "idle" else record.state


class Marks:
    def __init__(self) -> None:
        self.by_key: dict[str, Mark] = {}

    def of(self, record: Record, now: float) -> Mark:
        mark = self.by_key.setdefault(mark_key(record), Mark(now, now))
        mark.used = now
        return mark

    def learn(self, note: dict[str, Any], now: float) -> None:
        """Takes in a line of the journal, which tmux, aw focus and other terminals write too."""
        record = Record(one_line(note.get("state"), 16), one_line(note.get("episode"), 80))
        event = note.get("event")
        if len(record.episode) < UNIQUE_ID or event not in ("seen", "unread", "notified"):
            return
        if record.episode.endswith(":reset"):
            record.state = "done"  # whatever its writer calls a limit that has reset
        mark = self.of(record, now)
        if event == "notified":
            mark.notice = "notified"
        else:
            mark.seen, mark.unread = event == "seen", event == "unread"

    def prune(self, live: list[Record]) -> None:
        """Forgets the oldest episodes that no pane shows."""
        if len(self.by_key) > len(live) + 2 * MAX_MARKS:
            kept = {mark_key(record) for record in live}
            past = sorted((mark.used, key) for key, mark in self.by_key.items() if key not in kept)
            for _, key in past[:-MAX_MARKS]:
                del self.by_key[key]
