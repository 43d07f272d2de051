"""Builds commands for the compositor sway, which refuses kitty's own request for a window.

sway cannot tell kitty's windows apart, so each gets a mark while it has the focus. sway does not show a mark that begins with _.
"""

from __future__ import annotations

import os


def sway_mark(window_id: int) -> list[str]:
    pid = os.getpid()
    return ["swaymsg", "-q", f"[con_id=__focused__ pid={pid}] mark --add _aw-{pid}-{window_id}"] if os.getenv("SWAYSOCK") else []


def sway_focus(window_id: int) -> list[str]:
    return ["swaymsg", "-q", f'[con_mark="^_aw-{os.getpid()}-{window_id}$"] focus'] if os.getenv("SWAYSOCK") else []
