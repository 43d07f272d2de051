"""The private files that the glue shares with aw's commands. If they cannot be read or written, all else still works."""

from __future__ import annotations

import contextlib
import json
import os
from typing import Any

from .board import JournalEntry
from .records import parse_info

MAX_JOURNAL = 192 * 1024


def state_folder() -> str:
    base = os.environ.get("XDG_STATE_HOME", "")
    return os.path.join(base if os.path.isabs(base) else os.path.expanduser("~/.local/state"), "aw")


def open_private(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NONBLOCK, 0o600)


class Journal:
    """The journal lists what has been seen and notified, by this terminal and by others."""

    def __init__(self) -> None:
        self.path = os.path.join(state_folder(), "glue.jsonl")
        self.offset = 0

    def write(self, entries: list[JournalEntry], now: float) -> None:
        lines = ""
        for entry in entries:
            line = {"t": int(now), "episode": entry.record.episode, "event": entry.event, "state": entry.record.state}
            lines += json.dumps({**line, "reason": entry.reason} if entry.reason else line, separators=(",", ":")) + "\n"
        with contextlib.suppress(OSError):
            os.makedirs(state_folder(), 0o700, exist_ok=True)
            if os.path.exists(self.path) and os.path.getsize(self.path) > MAX_JOURNAL:
                os.replace(self.path, self.path + ".1")
                self.offset = 0
            with open(self.path, "ab", buffering=0, opener=open_private) as file:
                file.write(lines.encode())

    def read_new(self) -> list[dict[str, Any]]:
        try:
            with open(self.path, "rb", opener=open_private) as file:
                size = file.seek(0, os.SEEK_END)
                self.offset = file.seek(max(self.offset if self.offset <= size else 0, size - 2 * MAX_JOURNAL))
                complete, newline, _ = file.read(size - self.offset).rpartition(b"\n")
        except OSError:
            return []
        self.offset += len(complete + newline)
        return [parse_info(line.decode(errors="replace")) for line in complete.splitlines()]


def holds_token(name: str, token: str) -> bool:
    with open(os.path.join(state_folder(), name), "rb", opener=open_private) as file:
        return bool(token) and (file.read(256) or b"").strip() == token.encode(errors="replace")


def claim_focus(token: str) -> bool:
    """Only a local `aw focus` knows the token, so output that merely prints the variable moves nothing."""
    with contextlib.suppress(OSError):
        if holds_token("focus", token):
            os.replace(os.path.join(state_folder(), "focus"), os.path.join(state_folder(), "focus-taken"))
            return True
    return False


def confirm_focus(token: str) -> None:
    """Tells `aw focus` that the pane's window has got the focus."""
    with contextlib.suppress(OSError):
        if holds_token("focus-taken", token):
            os.remove(os.path.join(state_folder(), "focus-taken"))
