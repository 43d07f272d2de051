"""Decides which episodes are worth a notification, and words it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from .marks import Mark
from .options import OPTIONS
from .records import Record, display_name, folder_name
from .text import cut, time_left, time_past

# This leaves room in a banner's title for what the agent wants.
BRANCH_WIDTH = 28
# These follow the name in a title: first in a notification, and then in a reminder.
ASKS = {"permission": ("needs approval", "still needs approval"), "question": ("has a question", "still has a question")}
HEADLINES = {
    "waiting": ("is waiting for you", "is still waiting for you"),
    "error": ("failed", "failed, and not seen"),
    "done": ("is done", "is done, and not seen"),
    "limited": ("hit a usage limit", ""),
}


@dataclass
class Notification:
    pane: int
    title: str
    body: str
    record: Record | None = None  # A click on the banner goes there.
    id: str = ""
    is_reminder: bool = False


def is_notifiable(record: Record) -> bool:
    return record.state in HEADLINES and not record.quiet


def not_an_option(text: str) -> str:
    """The text becomes an argument of the user's command, which must not take it for an option."""
    return " " + text if text.startswith("-") else text


def notification_of(record: Record, title: str, *details: str) -> Notification:
    return Notification(record.pane, not_an_option(title), not_an_option(" · ".join(filter(None, details))), record)


def labelled(label: str, text: str) -> str:
    return f"{label} {text}" if text else ""


def name_and_branch(record: Record) -> str:
    name = display_name(record)
    return name if record.branch in ("", name) else f"{name} ({cut(record.branch, BRANCH_WIDTH)})"


def compose(record: Record, host_names: list[str], is_reminder: bool, now: float) -> Notification:
    folder = labelled("in", record.project or folder_name(record))
    host = labelled("on", "" if record.host in host_names else record.host)
    if record.is_lost:
        title = f"{record.message} to {name_and_branch(record)} {host}".rstrip(" ") + (", and not seen" if is_reminder else "")
        notification = notification_of(record, title, folder)
    else:
        headlines = record.state == "waiting" and ASKS.get(record.kind) or HEADLINES[record.state]
        resets = "resets in " + time_left(record.until - now) if record.state == "limited" and record.until else ""
        worked = "worked " + time_past(record.worked) if record.state == "done" and record.worked else ""
        title, task = f"{name_and_branch(record)} {headlines[is_reminder]}", record.title and f"“{record.title}”"
        session = labelled("session", record.session)
        notification = notification_of(record, title, record.message, resets, worked, task, folder, host, session)
    notification.is_reminder = is_reminder
    return notification


def refusal(record: Record) -> Notification:
    return notification_of(record, f"{display_name(record)} is in another window", OPTIONS["refused_jump"])


def address(record: Record) -> list[str]:
    return [labelled("on", record.host), labelled("session", record.session), labelled("tmux pane", record.inner)]


def whereabouts(record: Record) -> Notification:
    return notification_of(record, f"aw cannot get to {display_name(record)}", *address(record))


def departure(record: Record) -> Notification:
    return notification_of(record, f"{display_name(record)} is no longer there", *address(record))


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


def is_worth_a_reminder(record: Record, mark: Mark) -> bool:
    if not OPTIONS["notices"]["remind_after_s"] or mark.was_reminded or record.server and record.server.reminds:
        return False
    # A reminder comes after the notification has been decided on.
    is_decided = mark.outcome in ("notified", "looked-at")
    return is_decided and not record.quiet and record.shown in ("waiting", "error", "done") and not reason_to_hold(record, mark)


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
        """What has no place counts only for the whole terminal."""
        self.sent.append(now)
        if place:
            self.by_place[place] = now
