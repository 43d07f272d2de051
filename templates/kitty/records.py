"""Reads aw_state and aw_info into records."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any

from .options import OPTIONS
from .text import one_line, whole_number

MAX_VALUE = 16 * 1024
MAX_RECORDS = 200
MAX_LIMIT_S = 400 * 86400
MAX_MESSAGE = 1000
# A private key holds no digit, letter or Enter, so a forged one can never answer a dialog.
KEY_FORM = re.compile("[:;<=>]{1,40}")


@dataclass
class Server:
    """The tmux that sent a snapshot."""

    host: str
    socket: str
    client: str
    keys: str = ""  # Its private keys begin with this. It is empty if it has bound none.
    greet: bool = False  # It has not yet heard that this terminal has glue.
    reminds: bool = False


@dataclass
class Record:
    """One state that a pane reports, with the fields of aw_info. A pane that runs tmux has records for each pane inside it."""

    state: str
    episode: str = ""
    agent: str = ""
    name: str = ""
    host: str = ""
    cwd: str = ""
    title: str = ""
    project: str = ""
    branch: str = ""
    message: str = ""
    kind: str = ""
    since: int = 0
    until: int = 0
    worked: float = 0
    background: int = 0
    fresh: bool = False
    ended: bool = False
    frame: str = ""  # A producer that animates itself gives this glyph, which is drawn in place of our spinner.
    of_agent: bool = False  # Once it has been seen, a running agent's record shows as idle, and any other as nothing.
    quiet: bool = False  # A quiet record is never notified.
    variable: str = ""  # This is "running", "attention" or "spinner" for a record that came from one of those.
    pane: int = 0
    shown: str = ""  # This is the state to draw, given what has been seen. It is empty for nothing.
    server: Server | None = None
    inner: str = ""  # This is the id of the pane inside tmux.
    visible: bool = True
    seen_in_tmux: bool = False
    unread_in_tmux: bool = False
    elsewhere: bool = False  # It is in a session that no client shows.
    session: str = ""
    key: str = ""  # This ends the private key that goes to its pane.
    beside: bool = False  # It is on tmux's screen, but another pane has the keys.
    notified_before: bool = False
    is_lost: bool = False  # The glue has made it, for agents to which the connection has dropped.


def parse_state(word: object) -> str:
    return str(OPTIONS["words"].get(one_line(word, 32).lower(), ""))


def parse_info(text: str) -> dict[str, Any]:
    if len(text.encode(errors="replace")) > MAX_VALUE:
        return {}
    try:
        info = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return info if isinstance(info, dict) else {}


def read_record(state: str, info: dict[str, Any], now: float) -> Record:
    record = Record(state, cwd=one_line(info.get("cwd"), 512), message=one_line(info.get("message"), MAX_MESSAGE))
    for label in ("episode", "agent", "name", "host", "title", "project", "branch", "kind"):
        setattr(record, label, one_line(info.get(label), 64))
    for number in ("since", "until", "worked", "background"):
        setattr(record, number, whole_number(info.get(number)))
    if record.until > now + MAX_LIMIT_S:
        record.until = 0
    record.fresh, record.ended = info.get("fresh") is True, info.get("ended") is True
    record.of_agent = not record.ended and state != "running"
    return record


def read_key(value: object) -> str:
    return value if isinstance(value, str) and KEY_FORM.fullmatch(value) else ""


def read_server(info: dict[str, Any]) -> Server | None:
    """Returns None if the aw_info is not a snapshot from tmux."""
    if not isinstance(info.get("panes"), list) and not isinstance(info.get("others"), list) and info.get("greet") is not True:
        return None
    server = Server(one_line(info.get("host"), 64), one_line(info.get("socket"), 512), one_line(info.get("client"), 64))
    server.keys, server.greet, server.reminds = read_key(info.get("keys")), info.get("greet") is True, info.get("reminds") is True
    return server


def read_snapshot(server: Server, entries: object, now: float) -> list[Record]:
    """Returns the records in one of a snapshot's two lists."""
    records = []
    for entry in entries[:MAX_RECORDS] if isinstance(entries, list) else ():
        state = parse_state(entry.get("state")) if isinstance(entry, dict) else ""
        if state:
            record = read_record(state, entry, now)
            record.server, record.inner, record.key = server, one_line(entry.get("id"), 16), read_key(entry.get("key"))
            record.host, record.session = record.host or server.host, one_line(entry.get("session"), 64)
            record.visible, record.beside = entry.get("visible") is True, entry.get("beside") is True
            record.seen_in_tmux, record.unread_in_tmux = entry.get("seen") is True, entry.get("unread") is True
            record.notified_before = entry.get("notified") is True
            record.frame = one_line(entry.get("frame"), 8) if state == "working" else ""
            # tmux sends the variable attention as a done with no agent, and the variable spinner as a working with a frame.
            record.of_agent = record.of_agent and not record.frame and (state != "done" or bool(record.agent))
            records.append(record)
    return records


def read_others(server: Server, info: dict[str, Any], now: float) -> list[Record]:
    others = read_snapshot(server, info.get("others"), now)
    for record in others:
        record.elsewhere, record.visible = True, False
    return others


def is_in_use(record: Record) -> bool:
    """Tells whether the record's pane would get the keys, if the terminal's pane did."""
    return record.visible and not record.beside


def display_name(record: Record) -> str:
    return record.name or record.agent or ("agent" if record.of_agent else "shell")


def name_number(record: Record) -> str:
    """Returns the 2 of claude-2, and "" for any other sort of name."""
    number = record.name[len(record.agent) + 1 :] if record.name.startswith(record.agent + "-") else ""
    return "" if number.strip("0123456789") else number


def given_name(record: Record) -> str:
    """Returns the name, unless it is one that aw makes up, such as claude or claude-2."""
    return "" if record.name == record.agent or name_number(record) else record.name


def folder_name(record: Record) -> str:
    return record.cwd.rstrip("/").rpartition("/")[2]


def place_of(record: Record) -> str:
    return f"{record.pane} {record.inner}"


def rank(record: Record) -> int:
    return int(OPTIONS["states"][record.shown]["rank"])


def need(record: Record) -> int:
    return int(OPTIONS["states"][record.shown]["need"])


def is_busy(state: str) -> bool:
    return state in ("working", "running")
