"""Chooses where the jump key goes."""

from __future__ import annotations

from .board import Board
from .deck import by_need
from .marks import mark_key
from .records import Record, is_in_use, need, place_of


class Tour:
    """Remembers where the jump key has been, so that each press goes on to another pane. It starts afresh when the user moves."""

    def __init__(self) -> None:
        self.begin(0)

    def begin(self, here: int, record: Record | None = None) -> None:
        self.start = here
        self.start_record = record  # The tour began at this record's pane inside tmux.
        self.has_left_by_key = False  # A private key has moved the tmux in the pane where the tour began.
        self.visited: set[str] = set()
        self.this_round: set[str] = set()
        self.target: Record | None = None
        # The desktop may refuse a jump to another window. Until the user has arrived, being still at the origin is no move.
        self.origin: int | None = None
        # Until tmux has shown the target, the user is taken to be there, so that a quick second press goes on.
        self.awaits_tmux = False

    def next(self, board: Board, here: int, now: float) -> Record | None:
        """Returns None when nobody is left to visit."""
        inner = self._inner_pane(board, here)
        is_at_target = self.target and here == self.target.pane and self.target.inner in ("", inner)
        if not is_at_target and here != self.origin:
            self.begin(here, next((record for record in board.pane(here).announced if record.key and is_in_use(record)), None))
        stops: dict[str, Record] = {}
        for record in filter(need, by_need(board, now)):
            if record.pane == here and (not record.server or inner and record.inner == inner):
                self._visit(record)
            else:
                stops.setdefault(place_of(record), record)
        if all(record.shown == "limited" and mark_key(record) in self.visited for record in stops.values()):
            return None
        ahead = [record for record in stops.values() if mark_key(record) not in self.this_round]
        if not ahead:
            self.this_round, ahead = set(), list(stops.values())
        # With a tmux that does not tell where the user is, any pane on the screen may be the one, so those come last.
        target = min(ahead, key=lambda record: record.pane == here and record.visible and not (record.server and record.server.keys))
        self._visit(target)
        self.target, self.origin, self.awaits_tmux = target, here, bool(target.server)
        return target

    def fall_short(self, record: Record) -> None:
        """tmux has not gone to the record's pane. If that was the target, the tour goes on and comes round to it again."""
        if self.awaits_tmux:
            self.awaits_tmux, self.origin = False, record.pane

    def way_back(self, board: Board) -> Record | None:
        """Returns the record whose key leads back to the start, if tmux has left that and the record is still there.

        tmux cannot tell the jump from the deck or a click, so its own key for going back may lead to an earlier start.
        """
        return board.current(self.start_record) if self.has_left_by_key and self.start_record else None

    def _visit(self, record: Record) -> None:
        self.visited.add(mark_key(record))
        self.this_round.add(mark_key(record))

    def _inner_pane(self, board: Board, here: int) -> str:
        """Returns the pane inside tmux that the user is on, or "" if that is not known."""
        pane = board.pane(here)
        # A tmux with no private keys may be of a release that does not tell which of the panes on the screen has the keys.
        told = pane.inner_panes_in_use() if pane.server and pane.server.keys else []
        if self.target and self.target.pane == here and (self.awaits_tmux or not told and pane.has_arrived(self.target.inner)):
            return self.target.inner
        return told[0] if told else ""
