"""Sums up a tab's records as its badge: the glyph, countdown, chips and pointer that are drawn before its title."""

from __future__ import annotations

from typing import List, Tuple

from .animation import Animation
from .chips import chip_labels
from .options import OPTIONS
from .records import Record, need, rank
from .text import cut, time_left

# A badge is a list of pieces. Each is a text and the name of the look that colours it, or "" for the title's colour.
Badge = List[Tuple[str, str]]


def look_of(record: Record) -> str:
    return "fresh" if record.shown == "idle" and record.fresh else record.shown


def still_glyph(record: Record) -> str:
    return record.frame or str(OPTIONS["looks"][look_of(record)]["frames"][0])


def moving_glyph(record: Record, animation: Animation, now: float) -> str:
    frames = OPTIONS["looks"][look_of(record)]["frames"]
    if record.frame or len(frames) == 1 or not OPTIONS["tabs"]["spinner_ms"]:
        return still_glyph(record)
    return str(frames[animation.spinner_frame(now) % len(frames)])


def countdown(record: Record, animation: Animation, now: float) -> str:
    if record.shown != "limited" or record.until <= now:
        return ""
    animation.count_down(record.until - now, now)
    return time_left(record.until - now)


def chips(agents: list[Record], animation: Animation, now: float) -> Badge:
    """If not all agents fit, those of the highest rank are kept, in the order of their panes."""
    by_rank = sorted(range(len(agents)), key=lambda i: -rank(agents[i]))
    kept, labels = sorted(by_rank[: OPTIONS["tabs"]["max_chips"]]), chip_labels(agents)
    pieces: Badge = []
    for i in kept:
        pieces.append(((" " if pieces else " [") + labels[i], ""))
        pieces.append((moving_glyph(agents[i], animation, now), look_of(agents[i])))
    return [*pieces, (f" +{len(agents) - len(kept)}]" if len(agents) > len(kept) else "]", "")]


def badge_of(records: list[Record], animation: Animation, now: float) -> Badge:
    """It ends with a pointer if something in another session needs the user."""
    badge = own_badge([record for record in records if not record.elsewhere], animation, now)
    neediest = max((record for record in records if record.elsewhere and need(record)), key=need, default=None)
    if neediest:
        badge += [(" ", "")] if badge else []
        badge.append((OPTIONS["pointer"] + still_glyph(neediest), look_of(neediest)))
    return badge


def own_badge(records: list[Record], animation: Animation, now: float) -> Badge:
    if not records:
        return []
    top = max(records, key=rank)
    badge = [(moving_glyph(top, animation, now) + countdown(top, animation, now), look_of(top))]
    agents = [record for record in records if record.of_agent]
    return badge + chips(agents, animation, now) if len(agents) > 1 and OPTIONS["tabs"]["max_chips"] else badge


def with_command(badge: Badge, command: str) -> Badge:
    """Adds a command's name after the glyph, if that is the glyph of a running command."""
    width = OPTIONS["tabs"]["command_width"]
    if not (command and width and badge and badge[0][1] == "running"):
        return badge
    return [(f"{badge[0][0]} {cut(command, width)}", "running"), *badge[1:]]


def badge_text(badge: Badge) -> str:
    return "".join(text for text, _ in badge)
