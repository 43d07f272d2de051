"""Orders records by how much they need the user, for the deck and the jump key."""

from __future__ import annotations

from collections.abc import Callable

from .badge import look_of, still_glyph
from .board import Board
from .notices import labelled
from .records import Record, display_name, need, rank
from .text import cut, time_left, time_past


def began(board: Board, record: Record, now: float) -> float:
    return record.since or board.marks.of(record, now).arrived


def by_need(board: Board, now: float) -> list[Record]:
    """Those that need the user come first, the oldest leading. Then come agents in use, the latest leading, and then fresh ones."""

    def order(record: Record) -> tuple[int, bool, int, float]:
        start = began(board, record, now)
        return -need(record), look_of(record) == "fresh", -rank(record), start if need(record) else -start

    return sorted((record for record in board.listed(sorted(board.panes)) if record.of_agent or need(record)), key=order)


def deck_cells(board: Board, record: Record, home: str, now: float) -> list[str]:
    state, host, folder = look_of(record), record.host or board.host_names[-1], record.cwd
    if record.shown == "limited" and record.until:
        state += " " + time_left(record.until - now)
    if record.background:
        state += f" +{record.background}"
    if home and host in board.host_names and (folder + "/").startswith(home + "/"):
        folder = "~" + folder[len(home) :]
    if len(folder) > 32:
        folder = "…" + folder[-31:]
    age = time_past(now - began(board, record, now))
    session = labelled("session", cut(record.session, 24))
    who = [cut(display_name(record), 24), cut(record.branch, 24), cut(host, 24), session, cut(record.project, 24) or folder]
    return [still_glyph(record), state, *who, age, cut(record.title, 32), record.message]


def align(rows: list[list[str]], width: Callable[[str], int]) -> list[str]:
    widths = [max(width(cell) for cell in column) for column in zip(*rows)]
    return ["  ".join(cell + " " * (w - width(cell)) for cell, w in zip(row, widths) if w).rstrip(" ") for row in rows]
