"""Keeps a failure in one feature from reaching kitty or the other features.

Much of what the glue calls is internal to kitty, and any release may change it. So such names are imported where they are used.
"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator

# The first failure of each feature. `aw doctor` shows them.
PROBLEMS: dict[str, str] = {}


@contextlib.contextmanager
def feature(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001
        if name not in PROBLEMS:
            PROBLEMS[name] = f"{name} failed in this kitty ({type(error).__name__}: {error}); a newer aw may mend it"
            print("aw:", PROBLEMS[name], file=sys.stderr, flush=True)
