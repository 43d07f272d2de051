"""Rolls a tab's records up into what is drawn before its title."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field

from .options import OPTIONS
from .records import Record, rank
from .text import cut, time_left

# What a host calls a pane whose program is `aw wrap`.
WRAPPER_TITLE = re.compile(r"aw( |$)|[^ ]*/aw wrap ")


@dataclass
class Badge:
    pieces: list[tuple[str, str]] = field(default_factory=list)  # text, and the name of its look or nothing
    changes_at: float = math.inf

    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)


def look_of(record: Record) -> str:
    return "fresh" if record.shown == "idle" and record.fresh else record.shown


def still_glyph(record: Record) -> str:
    return record.frame or str(OPTIONS["looks"][look_of(record)]["frames"][0])


def moving_glyph(record: Record, badge: Badge, now: float) -> str:
    frames, period = OPTIONS["looks"][look_of(record)]["frames"], OPTIONS["tabs"]["spinner_ms"] / 1000
    if record.frame or len(frames) == 1 or not period:
        return still_glyph(record)
    tick = math.floor(now / period)
    badge.changes_at = min(badge.changes_at, (tick + 1) * period)
    return str(frames[tick % len(frames)])


def caption(record: Record, badge: Badge, now: float) -> str:
    width = OPTIONS["tabs"]["command_width"]
    if record.shown == "limited" and record.until > now:
        badge.changes_at = min(badge.changes_at, now + ((record.until - now) % 60 or 60))
        return time_left(record.until - now)
    if record.shown == "running" and record.name and width:
        return " " + cut(record.name, width)
    return ""


def chip_label(record: Record) -> str:
    labels = OPTIONS["labels"]
    return str(labels.get(record.name, labels.get(record.agent, (record.name or record.agent)[:2])))


def add_chips(agents: list[Record], badge: Badge, now: float) -> None:
    """Where not all fit, the highest are kept, still in their panes' order."""
    by_rank = sorted(range(len(agents)), key=lambda i: -rank(agents[i]))
    kept = [agents[i] for i in sorted(by_rank[: OPTIONS["tabs"]["max_chips"]])]
    for record in kept:
        badge.pieces.append(((" [" if record is kept[0] else " ") + chip_label(record), ""))
        badge.pieces.append((moving_glyph(record, badge, now), look_of(record)))
    badge.pieces.append((f" +{len(agents) - len(kept)}]" if len(agents) > len(kept) else "]", ""))


def roll_up(records: list[Record], now: float) -> Badge:
    badge = Badge()
    if not records:
        return badge
    top = max(records, key=rank)
    badge.pieces.append((moving_glyph(top, badge, now) + caption(top, badge, now), look_of(top)))
    agents = [record for record in records if record.of_agent]
    if len(agents) > 1 and OPTIONS["tabs"]["max_chips"]:
        add_chips(agents, badge, now)
    return badge


def without_echo(badge: Badge, title: str) -> Badge:
    """Shells name a pane after its command, which would give "▶ make make all"."""
    text, look = badge.pieces[0]
    mark, _, command = text.partition(" ")
    if len(badge.pieces) == 1 and look == "running" and title.partition(" ")[0] == command:
        return Badge([(mark, look)])
    return badge


def agent_title(title: str, records: list[Record]) -> str:
    """The agent's name, where the host has named the pane after the wrapper."""
    names = [record.name or record.agent for record in records if record.agent and not record.server]
    return names[0] if names and WRAPPER_TITLE.match(title) else title
