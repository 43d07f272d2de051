"""Makes untrusted text and numbers safe to draw."""

from __future__ import annotations

import math
import re

SPACES = re.compile("[\t-\r\x85\u2028\u2029]")
# These are controls, surrogates, and characters that are invisible or change the direction of text.
INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]"
)
# Any character beyond ASCII counts as a letter, as it must in the Lua.
WORD = re.compile("[0-9A-Za-z\x80-\U0010ffff]+")
MAX_NUMBER = 1e11


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(value: object, limit: int) -> str:
    """Returns "" for anything but a string."""
    if not isinstance(value, str):
        return ""
    return cut(INVISIBLE.sub("", SPACES.sub(" ", value)).strip(" "), limit)


def words(text: str) -> list[str]:
    return WORD.findall(text)


def whole_number(value: object) -> int:
    """Returns 0 for anything but a plausible count or time."""
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return 0
    return int(value) if 0 <= value < MAX_NUMBER else 0


def span(minutes: int) -> str:
    if minutes < 60:
        return f"{minutes}m"
    if minutes >= 24 * 60:
        return f"{minutes // (24 * 60)}d"
    return f"{minutes // 60}h" + (f"{minutes % 60}m" if minutes % 60 else "")


def time_left(seconds: float) -> str:
    return span(max(1, math.ceil(seconds / 60)))


def time_past(seconds: float) -> str:
    return f"{max(0, int(seconds))}s" if seconds < 60 else span(int(seconds // 60))
