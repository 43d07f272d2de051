"""Counts the agents of the whole terminal by their state."""

from __future__ import annotations

from .marks import mark_key
from .options import OPTIONS
from .records import Record


def summary_of(records: list[Record]) -> str:
    """Two clients of one tmux session bring the same episodes, which count once."""
    states = list({mark_key(record): record.shown for record in records}.values())
    counted = [state for state in ("waiting", "error", "done", "limited", "working") if state in states]
    return " ".join(f"{OPTIONS['looks'][state]['frames'][0]}{states.count(state)}" for state in counted)
