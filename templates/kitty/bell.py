"""A named pipe by which aw's commands wake the glue. It carries no request, and needs no remote control.

No thread of ours would run while kitty waits for events, and a lasting connection would block kitty's remote control.
So kitty reads the pipe as it reads a pane, into a screen that no window shows. A title that is set there is a ring.
"""

from __future__ import annotations

import atexit
import contextlib
import os
from collections.abc import Callable
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .features import feature
from .report import remove_dead_reports
from .runtime import remove_runtime_files, runtime_folder, runtime_path

# No process has this id, so the hangup that kitty sends to a pane's program reaches nobody. No pane has it either.
NOBODY = 2**31 - 1


class Bell:
    def __init__(self, on_ring: Callable[[], None]) -> None:
        self.on_ring = on_ring
        self.id = 0

    def hang(self) -> None:
        """An open pipe also proves that the listing beside it is this kitty's."""
        if self.id and os.path.exists(runtime_path("bell")):
            return
        self.take_down()
        remove_dead_reports(runtime_folder())
        atexit.register(remove_runtime_files)
        with contextlib.suppress(FileExistsError):
            os.mkfifo(runtime_path("bell"), 0o600)
        pipe = os.open(runtime_path("bell"), os.O_RDWR | os.O_NONBLOCK)
        self.id = NOBODY - pipe
        with feature("taking requests"):
            get_boss().child_monitor.add_child(self.id, NOBODY, pipe, native.Screen(self, 1, 10))

    def take_down(self) -> None:
        if self.id:
            with feature("taking requests"):
                get_boss().child_monitor.mark_for_close(self.id)
        self.id = 0

    def title_changed(self, *_: Any) -> None:
        self.on_ring()
