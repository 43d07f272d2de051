"""Talks to the tmux in a pane: by a command if it runs on this machine, and by its private keys wherever it runs."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

from .alarm import Alarm
from .board import Board, JournalEntry
from .records import is_in_use
from .system import spawn
from .tmux import tmux_hello, tmux_tell
from .windows import is_alternate, type_into

BACK_KEY, HELLO_KEY = "<:", "<="
EVENT_KEYS = {"seen": "<;", "unread": "<<"}
# tmux takes keys that come close together for a paste.
KEY_GAP_S = 0.1
GREETING_GAP_S, MAX_GREETINGS = 5, 3


@dataclass
class Line:
    """What has been sent to one pane, and what waits to be."""

    keys: list[str]
    next_key: float = -math.inf
    next_greeting: float = -math.inf
    greeted: str = ""  # This names the tmux client that has not yet shown that it has heard.
    greetings: int = 0


class Messenger:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.lines: dict[int, Line] = {}
        self.alarm = Alarm(self.send_due)

    def press(self, pane_id: int, suffix: str) -> bool:
        """Tells whether the pane takes private keys."""
        prefix = self._prefix(pane_id)
        if prefix and suffix:
            self._line(pane_id).keys.append(f"{prefix}{suffix}~")
            self._send_key(pane_id, time.time())
        return bool(prefix and suffix)

    def tell(self, entries: list[JournalEntry]) -> None:
        """Keeps tmux's own status line in step with what has been seen here."""
        keys = []
        for entry in entries:
            if entry.record.server and entry.event in EVENT_KEYS:
                command, key = tmux_tell(entry.record, entry.event, self.board.host_names), (entry.record.pane, EVENT_KEYS[entry.event])
                spawn(command)
                # The key marks the pane that is in front, and the deck can mark any other.
                if not command and key not in keys and (entry.event == "seen" or is_in_use(entry.record)):
                    keys.append(key)
                    self.press(*key)

    def send_due(self) -> None:
        now = time.time()
        self.lines = {i: line for i, line in self.lines.items() if i in self.board.panes}
        for pane_id in sorted(self.board.panes):
            if self.board.panes[pane_id].server or pane_id in self.lines:
                self._greet(pane_id, now)
                self._send_key(pane_id, now)

    def _line(self, pane_id: int) -> Line:
        return self.lines.setdefault(pane_id, Line([]))

    def _prefix(self, pane_id: int) -> str:
        """A pane on its main screen runs no tmux, whatever its variables say."""
        server = self.board.pane(pane_id).server
        return f"\x1b[={server.keys}" if server and server.keys and is_alternate(pane_id) else ""

    def _send_key(self, pane_id: int, now: float) -> None:
        line = self._line(pane_id)
        if line.keys and now >= line.next_key:
            key, prefix, line.next_key = line.keys.pop(0), self._prefix(pane_id), now + KEY_GAP_S
            # tmux may have left while the key waited.
            if prefix and key.startswith(prefix):
                type_into(pane_id, key)
        if line.keys:
            self.alarm.no_later_than(line.next_key)

    def _greet(self, pane_id: int, now: float) -> None:
        line, server = self._line(pane_id), self.board.panes[pane_id].server
        client = f"{server.keys} {server.client}" if server and server.greet else ""
        if client != line.greeted:
            line.greeted, line.greetings = client, 0
        if server and client and line.greetings < MAX_GREETINGS and now >= line.next_greeting:
            line.greetings, line.next_greeting = line.greetings + 1, now + GREETING_GAP_S
            if command := tmux_hello(server, self.board.host_names):
                spawn(command)
            else:
                self.press(pane_id, HELLO_KEY)
        if client and line.greetings < MAX_GREETINGS:
            self.alarm.no_later_than(line.next_greeting)
