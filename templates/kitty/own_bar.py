"""Finds out what a user's own tab_bar.py draws by itself."""

from __future__ import annotations

import functools
import os
from typing import Any

from kitty import fast_data_types as native

from .options import OPTIONS


def has_own_bar() -> bool:
    return bool(native.get_options().tab_bar_style == "custom")


@functools.lru_cache(maxsize=8)
def variables_drawn_by(_draw_tab: Any) -> list[str]:
    """Returns the variables that tab_bar.py reads. The argument only makes us read the file again when kitty has done so."""
    from kitty.constants import config_dir

    path = os.path.join(config_dir, "tab_bar.py")
    if not has_own_bar() or not os.path.isfile(path):
        return []
    with open(path, encoding="utf-8", errors="replace") as file:
        code = "".join(line for line in file if not line.lstrip().startswith("#")).replace("'", '"')
    return [name for name in OPTIONS["variables"] if "user_vars" in code and f'"{name}"' in code]
