"""Keeps count of the banners on the desktop, so that a pane has one at most and none outlives its reason."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass, field

# tmux may take a record from one client a moment before it gives it to another.
MOVE_S = 0.875


@dataclass
class Banner:
    id: str
    key: str  # This is the key of its episode's mark, or "" if it tells of no episode.
    may_move: bool = False  # Its record came from tmux.
    missing_since: float | None = None


@dataclass
class Banners:
    by_place: dict[str, Banner] = field(default_factory=dict)
    serial: int = 0
    withdrawn: list[str] = field(default_factory=list)  # The caller takes the banners with these ids off the desktop.

    def add(self, place: str, key: str, may_move: bool = False) -> str:
        """Returns the id for a new banner, which takes the place of any other there."""
        self.withdraw(place)
        self.serial += 1
        self.by_place[place] = Banner(f"aw-{self.serial}", key, may_move)
        return self.by_place[place].id

    def withdraw(self, place: str) -> None:
        if place in self.by_place:
            self.withdrawn.append(self.by_place.pop(place).id)

    def keep_only(self, keys: Container[str], now: float, reached: Callable[[float], bool]) -> None:
        for place, banner in list(self.by_place.items()):
            if not banner.key or banner.key in keys:
                banner.missing_since = None
                continue
            banner.missing_since = banner.missing_since or now
            if not banner.may_move or reached(banner.missing_since + MOVE_S):
                self.withdraw(place)
