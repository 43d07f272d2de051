"""Builds commands for a tmux on this machine. Their arguments came in a variable, so the form of each is checked."""

from __future__ import annotations

import os
import re

from .records import Record, Server

PANE_FORM, CLIENT_FORM, EPISODE_FORM = re.compile("%[0-9]+"), re.compile("/dev/[A-Za-z0-9/]+"), re.compile("[A-Za-z0-9][A-Za-z0-9_.:-]*")


def tmux_command(server: Server | None, host_names: list[str], *args: str) -> list[str]:
    """Returns no command for a tmux on another machine."""
    if server and server.host in host_names and server.socket.startswith("/") and os.path.exists(server.socket):
        return ["tmux", "-S", server.socket, *args]
    return []


def tmux_hook(server: Server | None, host_names: list[str], args: str) -> list[str]:
    return tmux_command(server, host_names, "run-shell", "-b", f"#{{q:@aw_program}} tmux-hook {args} >/dev/null 2>&1 || true")


def tmux_enter(record: Record, host_names: list[str]) -> list[str]:
    if not record.server or not CLIENT_FORM.fullmatch(record.server.client) or not PANE_FORM.fullmatch(record.inner):
        return []
    return tmux_command(record.server, host_names, "switch-client", "-c", record.server.client, "-t", record.inner)


def tmux_tell(record: Record, event: str, host_names: list[str]) -> list[str]:
    if not PANE_FORM.fullmatch(record.inner) or not EPISODE_FORM.fullmatch(record.episode):
        return []
    return tmux_hook(record.server, host_names, f"{event} {record.inner} {record.episode}")


def tmux_hello(server: Server, host_names: list[str]) -> list[str]:
    return tmux_hook(server, host_names, f"hello {server.client}") if CLIENT_FORM.fullmatch(server.client) else []
