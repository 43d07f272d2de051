"""Binds the glue's keys with no line in kitty.conf. A key that kitty or the user has mapped is left alone."""

from __future__ import annotations

from typing import Any

from .features import feature
from .glue import Glue
from .options import OPTIONS

# kitty's keyboard protocol gives these bits to shift, alt, ctrl, super, hyper and meta. The higher ones are the lock keys.
SHIFT, MODIFIERS = 0b1, 0b111111
# Key codes in this range are characters outside ASCII. Above it are the keys that type nothing.
NON_ASCII = range(128, 0xE000)


def parse_keys() -> dict[str, Any]:
    """Returns kitty's own object for the key of each action."""
    from kitty.options.utils import parse_shortcut

    return {action: parse_shortcut(key["chord"]) for action, key in OPTIONS["keys"].items()}


def is_press_of(key: Any, event: Any) -> bool:
    mods = event.mods & MODIFIERS
    spellings = [(mods, event.key)]
    if mods & SHIFT:
        spellings.append((mods & ~SHIFT, event.shifted_key))
    if event.key in NON_ASCII:
        # In a layout such as Russian, the key stands for the Latin letter in its place.
        spellings.append((mods, event.alternate_key))
    return (key.mods, key.key) in spellings


def mappings_of(boss: Any) -> Any:
    """Early releases of kitty keep their key maps in the boss itself."""
    return getattr(boss, "mappings", boss)


def is_mapped(boss: Any, key: Any) -> bool:
    """A key that is mapped to no_op counts too, since the user wants programs to get it."""
    mappings = mappings_of(boss)
    if not hasattr(mappings, "keyboard_modes"):  # kitty 0.31
        return key in boss.keymap
    return key in mappings.keyboard_modes[""].keymap or key in mappings.global_shortcuts_map


def action_for(boss: Any, keys: dict[str, Any], event: Any) -> str:
    action = next((action for action, key in keys.items() if is_press_of(key, event)), "")
    if not action or getattr(mappings_of(boss), "keyboard_mode_stack", None) or is_mapped(boss, keys[action]):
        return ""
    return action


def bind_keys(boss: Any, glue: Glue) -> None:
    keys, kittys_dispatch = parse_keys(), boss.dispatch_possible_special_key

    def dispatch(*args: Any, **kwargs: Any) -> Any:
        action = ""
        with feature("reading keys"):
            # This comes first because kitty's dispatch may leave a keyboard mode.
            action = "" if glue.is_replaced else action_for(boss, keys, args[0])
        consumed = kittys_dispatch(*args, **kwargs)
        if consumed or not action:
            return consumed
        with feature(f"the {action} key"):
            glue.navigator.on_key(action, boss.active_window)
        return True

    boss.dispatch_possible_special_key = dispatch
    glue.bound_keys = lambda: [action for action, key in keys.items() if not is_mapped(boss, key)]
