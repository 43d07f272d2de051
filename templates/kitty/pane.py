"""Turns one pane's variables into its records."""

from __future__ import annotations

from dataclasses import dataclass, field

from .connection import Context, lost_connection
from .records import Record, Server, is_in_use, parse_info, parse_state, read_others, read_record, read_server, read_snapshot
from .stopwatch import Stopwatch
from .text import one_line


@dataclass
class Pane:
    id: int
    serial: int = 0
    staged: str = ""  # This aw_info has been set, and its aw_state has not come yet.
    announced: list[Record] = field(default_factory=list)
    server: Server | None = None
    carrier: str = ""  # This program had the foreground when the announced records came.
    at_prompt: bool = False  # A shell's prompt clears `running` and then aw_state. A producer that leaves clears only aw_state.
    ended: Record | None = None  # A producer has left this behind, so it stays when aw_state is cleared.
    attention: Record | None = None
    running: Record | None = None
    spinner: Record | None = None
    last_command: str = ""
    command_watch: Stopwatch = field(default_factory=Stopwatch)
    watches: dict[str, Stopwatch] = field(default_factory=dict)  # There is one for each pane of a tmux, or one under "".
    # These are the title that the program gave, and the one that the glue has put in its place.
    own_title: str = ""
    given_title: str | None = None

    def set(self, name: str, value: str, context: Context, now: float) -> None:
        if name == "aw_info":
            self.staged = value
            if not value:
                self.ended = None
        elif name == "aw_state":
            self._announce(parse_state(value), context, now)
            self.carrier, self.at_prompt = context.program, False
        elif name == "attention":
            self.attention = self._finished(context, now) if one_line(value, 8) == "1" else None
        elif name == "running":
            command = one_line(value, 64)
            self.running = self.adopt(Record("running", name=command, variable=name)) if command not in ("", "0") else None
            self.last_command = command if self.running else self.last_command
            self.at_prompt = not self.running
        elif name == "spinner":
            frame = one_line(value, 8)
            self.spinner = self.adopt(Record("working", frame=frame, variable=name), self.spinner) if frame not in ("", "0") else None
        if name in ("running", "spinner"):
            self.command_watch.follow("running" if self.running or self.spinner else "", now)

    def records(self) -> list[Record]:
        has_own = any(not record.elsewhere for record in self.announced)
        rest = [self.attention, self.spinner] if has_own else [self.ended, self.attention, self.spinner, self.running]
        return self.announced + [record for record in rest if record]

    def inner_panes_in_use(self) -> list[str]:
        """Returns the pane of its tmux that has the keys, if that has a record. An old tmux may make it seem like several."""
        return sorted({record.inner for record in self.announced if record.server and is_in_use(record)})

    def has_arrived(self, inner: str) -> bool:
        """Tells whether its tmux has gone to a pane. Of one with no record left, that is taken on trust."""
        return inner in self.inner_panes_in_use() or all(record.inner != inner for record in self.announced)

    def adopt(self, record: Record, continues: Record | None = None) -> Record:
        """Makes a record this pane's. One with no episode gets a new one, or that of the record that it continues."""
        record.pane = self.id
        if not record.episode:
            self.serial += 1
            record.episode = continues.episode if continues else f"~{self.serial}"
        return record

    def _finished(self, context: Context, now: float) -> Record:
        worked = self.command_watch.read(now)
        # An aw that is still running is the `aw var` that sets the variable.
        is_named = worked and not (self.running and self.last_command == "aw")
        name = self.last_command if is_named else ""
        # The folder that the terminal knows of an ssh is the one on this machine.
        folder = one_line(context.folder, 512) if context.program != "ssh" else ""
        return self.adopt(Record("done", name=name, cwd=folder, worked=worked, variable="attention"))

    def _announce(self, state: str, context: Context, now: float) -> None:
        info, self.staged = parse_info(self.staged), ""
        stated = parse_state(info.get("state"))
        has_ended = bool(stated) and info.get("ended") is True
        if self.at_prompt and (has_ended or not state) and (lost := lost_connection(self.announced, self.carrier, context)):
            # This says more than the shell's own record of an ssh that has failed.
            self.ended, state, info = self.adopt(lost), "", {}
        elif has_ended and not state:
            self.ended = self.adopt(read_record(stated, info, now))
        info = info if stated == state else {}
        self.server = read_server(info)
        records = read_snapshot(self.server, info.get("panes"), now) if self.server and state else []
        if state:
            records = records or [read_record(state, info, now)]
            self.ended = records[0] if records[0].ended and not records[0].server else None
        self._replace(records + (read_others(self.server, info, now) if self.server else []), now)

    def _replace(self, records: list[Record], now: float) -> None:
        # A snapshot repeats the panes that have not changed.
        before = {(record.inner, record.state, record.since): record for record in self.announced if record.server}
        states: dict[str, str] = {}
        for record in records:
            self.adopt(record, before.get((record.inner, record.state, record.since)) if record.server else None)
            states.setdefault(record.inner, record.state)
            self.watches.setdefault(record.inner, Stopwatch())
        for inner, watch in list(self.watches.items()):
            watch.follow(states.get(inner, ""), now)
            if inner not in states and not watch.read(now):
                del self.watches[inner]
        for record in records:
            record.worked = record.worked or self.watches[record.inner].read(now)
        self.announced = records
