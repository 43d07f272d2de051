"""Binds the glue's keys with no line in kitty.conf, where the user has not bound them."""

from __future__ import annotations

from typing import Any

from kitty.keys import get_shortcut, shortcut_matches
from kitty.options.utils import parse_shortcut

from .glue import Glue
from .options import OPTIONS


def is_users(boss: Any, event: Any) -> bool:
    """Even a key that the user has mapped to no_op, so that programs get it."""
    mappings = getattr(boss, "mappings", boss)
    if not hasattr(mappings, "keyboard_modes"):  # 0.31
        return False
    return bool(mappings.keyboard_mode_stack) or get_shortcut(mappings.keyboard_modes[""].keymap, event) is not None


def bind_keys(boss: Any, glue: Glue) -> None:
    actions = {"jump": glue.jump, "deck": glue.deck, "unread": glue.unread}
    bindings = [(parse_shortcut("+".join([*chord["mods"], chord["key"]])), actions[name]) for name, chord in OPTIONS["keys"].items()]
    users_dispatch = boss.dispatch_possible_special_key

    def dispatch(event: Any) -> bool:
        ours = [action for key, action in bindings if shortcut_matches(key, event) and not is_users(boss, event)]
        if users_dispatch(event):
            return True
        if not ours or boss.active_window is None:
            return False
        ours[0](boss.active_window)
        return True

    boss.dispatch_possible_special_key = dispatch
