"""Commands for a local tmux. What they name came in a variable, so each value's form is checked."""

from __future__ import annotations

import re

from .records import Record


def tmux_prefix(record: Record, local_host: str) -> list[str]:
    server = record.server
    if server and server.host == local_host and server.socket.startswith("/") and re.fullmatch("%[0-9]+", record.inner):
        return ["tmux", "-S", server.socket]
    return []


def tmux_enter(record: Record, local_host: str) -> list[str]:
    prefix = tmux_prefix(record, local_host)
    if not prefix or not record.server or not re.fullmatch("/dev/[A-Za-z0-9/]+", record.server.client):
        return []
    return [*prefix, "switch-client", "-c", record.server.client, "-t", record.inner]


def tmux_tell(record: Record, event: str, local_host: str) -> list[str]:
    """Keeps tmux's own status line in step with what has been seen here."""
    prefix = tmux_prefix(record, local_host)
    if not prefix or event not in ("seen", "unread") or not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_.:-]*", record.episode):
        return []
    return [*prefix, "set-option", "-p", "-t", record.inner, "@aw_note", f"{record.episode} {event}", ";", "run-shell", "-C", "#{@aw_sync}"]
