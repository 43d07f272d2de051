"""Decides which episodes are worth a notification, and words it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from .marks import Mark
from .options import OPTIONS
from .records import Record, display_name
from .text import time_left, time_past


@dataclass
class Notification:
    pane: int
    title: str
    body: str


def is_notifiable(record: Record) -> bool:
    return record.state in OPTIONS["notices"] and not record.quiet


def headline(record: Record) -> str:
    if record.state == "waiting":
        return {"permission": "needs approval", "question": "has a question"}.get(record.kind, "is waiting for you")
    return {"error": "failed", "limited": "hit a usage limit"}.get(record.state, "is done")


def not_an_option(text: str) -> str:
    """The text becomes an argument of the user's command, which must not take it for an option."""
    return " " + text if text.startswith("-") else text


def compose(record: Record, host_names: list[str], now: float) -> Notification:
    details = [record.message]
    if record.state == "limited" and record.until:
        details.append("resets in " + time_left(record.until - now))
    if record.state == "done" and record.worked:
        details.append("worked " + time_past(record.worked))
    folder = record.cwd.rstrip("/").rpartition("/")[2]
    details += [f"in {folder}" if folder else "", f"on {record.host}" if record.host not in ("", *host_names) else ""]
    body = ", ".join(detail for detail in details if detail)
    return Notification(record.pane, not_an_option(f"{display_name(record)} {headline(record)}"), not_an_option(body))


def refusal(record: Record) -> Notification:
    return Notification(record.pane, not_an_option(f"{display_name(record)} is in another window"), OPTIONS["refused_jump"])


def reason_to_hold(record: Record, mark: Mark) -> str:
    """Returns why the episode will never be notified, or "" if it still may be."""
    options = OPTIONS["notices"]
    if not options["enabled"] or not options[record.state]:
        return "switched-off"
    if record.state == "done" and record.worked < options["done_worked_s"]:
        return "too-short"
    return "looked-at" if mark.seen else ""


def earliest_moment(record: Record, mark: Mark) -> float:
    """A done is notified only after a delay, because the agent may go straight on to a queued prompt."""
    return mark.arrived + float(OPTIONS["notices"]["done_lasts_s"]) if record.state == "done" else -math.inf


@dataclass
class RateLimit:
    sent: list[float] = field(default_factory=list)
    by_place: dict[str, float] = field(default_factory=dict)

    def free_at(self, place: str, now: float) -> float:
        gap, most = OPTIONS["notices"]["pane_gap_s"], OPTIONS["notices"]["max_per_minute"]
        self.sent = [t for t in self.sent if 0 <= now - t < 60]
        self.by_place = {other: t for other, t in self.by_place.items() if 0 <= now - t < gap}
        return float(max(self.sent[0] + 60 if len(self.sent) >= most else 0, self.by_place.get(place, -gap) + gap))

    def spend(self, place: str, now: float) -> None:
        self.sent.append(now)
        self.by_place[place] = now
