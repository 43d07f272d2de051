"""Tells `aw doctor` and `aw install` what this kitty has loaded. aw's package cmd/internal/terminals reads the file."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
from typing import IO, Any

from kitty import fast_data_types as native

from .features import PROBLEMS, feature
from .journal import open_private, state_folder
from .options import OPTIONS


def tab_bar_report() -> dict[str, str]:
    with feature("reading kitty's options"):
        options = native.get_options()
        if options.tab_bar_style == "hidden":
            return {"tab_bar": "hidden", "tab_bar_setting": "tab_bar_style hidden"}
        if options.tab_bar_min_tabs > 1:
            return {"tab_bar": "needs-tabs", "tab_bar_setting": f"tab_bar_min_tabs {options.tab_bar_min_tabs}"}
    return {"tab_bar": "shown"}


def remove_dead_reports(folder: str) -> None:
    for name in os.listdir(folder):
        pid = name.rpartition("-")[2].partition(".")[0]
        with contextlib.suppress(OSError, ValueError, OverflowError):
            try:
                os.kill(int(pid), 0)
            except ProcessLookupError:
                os.remove(os.path.join(folder, name))


class Report:
    """The file stays locked while kitty runs. The lock proves to aw that it may send this process the signal to reload."""

    def __init__(self, glue_file: str) -> None:
        self.glue_file = glue_file
        self.question = ""
        self.file: IO[str] | None = None

    def write(self, bound_keys: list[str]) -> None:
        report: dict[str, Any] = {"terminal": "kitty", "digest": OPTIONS["digest"], "file": self.glue_file, "question": self.question}
        report["keys"] = {action: {"chord": key["chord"], "bound": action in bound_keys} for action, key in OPTIONS["keys"].items()}
        report.update(tab_bar_report(), problems=list(PROBLEMS.values()))
        folder = os.path.join(state_folder(), "terminals")
        path = os.path.join(folder, f"kitty-{os.getpid()}")
        with contextlib.suppress(OSError):
            os.makedirs(state_folder(), 0o700, exist_ok=True)
            os.makedirs(folder, 0o700, exist_ok=True)
            remove_dead_reports(folder)
            file = open(path + ".new", "w", opener=open_private)  # noqa: SIM115 (closing it would end the lock)
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            print(json.dumps(report), file=file, flush=True)
            os.replace(path + ".new", path + ".json")
            self.close()
            self.file = file

    def close(self) -> None:
        if self.file:
            self.file.close()
