"""Carries out what a local aw asks for. A request is a file in a private folder, so no output in a pane can make one."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import re
import time
from collections.abc import Callable
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .alarm import Alarm
from .board import Board, is_resting
from .features import feature
from .journal import open_private
from .journey import Journey
from .options import OPTIONS
from .records import MAX_VALUE, Record, parse_info
from .runtime import check_runtime_folder, runtime_path
from .text import whole_number
from .windows import list_panes, open_behind


def take_request() -> dict[str, Any]:
    """Returns an empty one if there is none, or if its sender has stopped waiting."""
    with contextlib.suppress(OSError):
        check_runtime_folder()
        os.replace(runtime_path("request"), runtime_path("taken"))
        with open(runtime_path("taken"), "rb", opener=open_private) as file:
            os.remove(runtime_path("taken"))
            request = parse_info(file.read(MAX_VALUE).decode(errors="replace"))
        if re.fullmatch("[A-Za-z0-9]{1,64}", str(request.get("id", ""))) and whole_number(request.get("expires")) >= time.time():
            return request
    return {}


def send_answer(request: dict[str, Any], error: str = "", **results: Any) -> None:
    """The sender has made the file, and removes it when it gives up."""
    with contextlib.suppress(OSError), open(runtime_path(f"answer-{request['id']}"), "r+") as file:
        print(json.dumps({"ok": not error, "error": error, **results}), file=file)


def is_in_place(record: Record, request: dict[str, Any]) -> bool:
    if record.server:
        return request.get("tmux") == {"host": record.server.host, "socket": record.server.socket, "pane": record.inner}
    return "tmux" not in request and request.get("pane") == str(record.pane)


class Requests:
    def __init__(self, board: Board, journey: Journey, refresh: Callable[[], None]) -> None:
        self.board, self.journey, self.refresh = board, journey, refresh
        self.alarm = Alarm(self.serve)

    def serve_soon(self) -> None:
        """A ring comes while kitty is parsing output."""
        self.alarm.no_later_than(time.time())

    @feature("taking requests")
    def serve(self) -> None:
        if request := take_request():
            pane = next((pane for pane in get_boss().window_id_map.values() if str(pane.id) == request.get("pane")), None)
            actions = {"focus": self._focus, "unread": self._unread, "screen": self._screen, "text": self._text, "open": self._open}
            action = actions.get(str(request.get("do")))
            if request.get("do") == "panes":
                send_answer(request, panes=list_panes())
            elif action and pane:
                action(request, pane)
            else:
                send_answer(request, OPTIONS["refusals"]["closed" if action else "unknown"])
            native.wakeup_main_loop()

    def _records_in_place(self, request: dict[str, Any], pane: Any) -> list[Record]:
        """A tmux's records may have moved to another of its clients, so the other panes come after the named one."""
        return [record for record in self.board.listed([pane.id, *self.board.panes]) if is_in_place(record, request)]

    def _focus(self, request: dict[str, Any], pane: Any) -> None:
        records = self._records_in_place(request, pane)
        if records or "tmux" not in request:
            self.journey.go_to(records[0] if records else Record("idle", pane=pane.id), functools.partial(send_answer, request))
        else:
            send_answer(request, OPTIONS["refusals"]["gone"])

    def _unread(self, request: dict[str, Any], pane: Any) -> None:
        wanted = request.get("state"), request.get("episode")
        record = next((record for record in self._records_in_place(request, pane) if (record.state, record.episode) == wanted), None)
        if not record or not is_resting(record):
            send_answer(request, OPTIONS["refusals"]["busy" if record else "gone"])
            return
        self.board.light(record, time.time())
        self.refresh()
        send_answer(request)

    def _screen(self, request: dict[str, Any], pane: Any) -> None:
        # With these markers a line that has wrapped ends in a CR, and any other in CR LF.
        text = pane.as_text(as_ansi=True, add_wrap_markers=True)
        send_answer(request, screen=re.sub("\r\n?", "\n", text))

    def _text(self, request: dict[str, Any], pane: Any) -> None:
        above = int(whole_number(request.get("above")))
        lines = pane.as_text(add_history=above > 0).splitlines()
        send_answer(request, screen="\n".join(lines[-(above + pane.screen.lines) :]))

    def _open(self, request: dict[str, Any], pane: Any) -> None:
        open_behind(pane, request["argv"], bool(request.get("split")))
        send_answer(request)
