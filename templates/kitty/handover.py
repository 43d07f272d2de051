"""Carries the board over from the copy of the glue that is being replaced, which may be of another release."""

from __future__ import annotations

from typing import Any

from .banners import Banner, Banners
from .board import Board
from .marks import Mark, Marks
from .notices import Notification, RateLimit
from .pane import Pane
from .records import Record, Server
from .stopwatch import Stopwatch

CARRIED_CLASSES: dict[str, Any] = {
    kind.__name__: kind for kind in (Banner, Banners, Board, Mark, Marks, Notification, Pane, RateLimit, Record, Server, Stopwatch)
}


def carry_over(old: Any) -> Any:
    """Rebuilds a value from this copy's classes, so that it runs this copy's code. A new field takes its default."""
    if isinstance(old, dict):
        return {key: carry_over(value) for key, value in old.items()}
    if isinstance(old, list):
        return [carry_over(value) for value in old]
    kind = CARRIED_CLASSES.get(type(old).__name__)
    if kind is None:
        return old
    return kind(**{name: carry_over(value) for name, value in vars(old).items() if name in kind.__dataclass_fields__})
