"""Builds commands for a tmux on this machine. Their arguments came in a variable, so the form of each is checked."""

from __future__ import annotations

import re

from .records import Record


def tmux_prefix(record: Record, host_names: list[str]) -> list[str]:
    server = record.server
    if server and server.host in host_names and server.socket.startswith("/") and re.fullmatch("%[0-9]+", record.inner):
        return ["tmux", "-S", server.socket]
    return []


def tmux_enter(record: Record, host_names: list[str]) -> list[str]:
    prefix = tmux_prefix(record, host_names)
    if not prefix or not record.server or not re.fullmatch("/dev/[A-Za-z0-9/]+", record.server.client):
        return []
    return [*prefix, "switch-client", "-c", record.server.client, "-t", record.inner]


def tmux_tell(record: Record, event: str, host_names: list[str]) -> list[str]:
    """Keeps tmux's own status line in step with what has been seen here."""
    prefix = tmux_prefix(record, host_names)
    if not prefix or event not in ("seen", "unread") or not re.fullmatch("[A-Za-z0-9][A-Za-z0-9_.:-]*", record.episode):
        return []
    return [*prefix, "run-shell", "-b", f"#{{q:@aw_program}} tmux-hook {event} {record.inner} {record.episode} >/dev/null 2>&1 || true"]
