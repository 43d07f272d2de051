"""Turns one pane's variables into its records."""

from __future__ import annotations

from dataclasses import dataclass, field

from .records import Record, parse_info, parse_state, read_record, read_snapshot
from .stopwatch import Stopwatch
from .text import one_line


@dataclass
class Pane:
    id: int
    serial: int = 0
    staged: str = ""  # This aw_info has been set, and its aw_state has not come yet.
    announced: list[Record] = field(default_factory=list)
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

    def set(self, name: str, value: str, now: float) -> None:
        if name == "aw_info":
            self.staged = value
            if not value:
                self.ended = None
        elif name == "aw_state":
            self._announce(parse_state(value), now)
        elif name == "attention":
            self.attention = self._finished(now) if one_line(value, 8) == "1" else None
        elif name == "running":
            command = one_line(value, 64)
            self.running = self.adopt(Record("running", name=command, variable=name)) if command not in ("", "0") else None
            self.last_command = command if self.running else self.last_command
        elif name == "spinner":
            frame = one_line(value, 8)
            self.spinner = self.adopt(Record("working", frame=frame, variable=name), self.spinner) if frame not in ("", "0") else None
        if name in ("running", "spinner"):
            self.command_watch.follow("running" if self.running or self.spinner else "", now)

    def records(self) -> list[Record]:
        others = [self.attention, self.spinner] if self.announced else [self.ended, self.attention, self.spinner, self.running]
        return self.announced + [record for record in others if record]

    def adopt(self, record: Record, continues: Record | None = None) -> Record:
        """Makes a record this pane's. One with no episode gets a new one, or that of the record that it continues."""
        record.pane = self.id
        if not record.episode:
            self.serial += 1
            record.episode = continues.episode if continues else f"~{self.serial}"
        return record

    def _finished(self, now: float) -> Record:
        worked = self.command_watch.read(now)
        return self.adopt(Record("done", name=self.last_command if worked else "", worked=worked, variable="attention"))

    def _announce(self, state: str, now: float) -> None:
        info, self.staged = parse_info(self.staged), ""
        stated = parse_state(info.get("state"))
        if state:
            info = info if stated == state else {}
            records = read_snapshot(info, now) or [read_record(state, info, now)]
            self._replace(records, now)
            self.ended = records[0] if records[0].ended and not records[0].server else None
            return
        if stated and info.get("ended") is True:
            self.ended = self.adopt(read_record(stated, info, now))
        self._replace([], now)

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
