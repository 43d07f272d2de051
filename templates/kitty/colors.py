"""Keeps a glyph's colour readable on whatever its tab's background is."""

from __future__ import annotations

import functools

from .options import OPTIONS

# These are WCAG's least contrasts for symbols and for text. Thin strokes wash out on a pale tab, so it gets the higher one.
MIN_CONTRAST, MIN_CONTRAST_ON_PALE = 3, 4.5
PALE_LUMINANCE = 0.6
# Black and white contrast equally with a background of this luminance.
MID_LUMINANCE = 0.18
SHADES = 20


def channels(rgb: int) -> list[int]:
    return [rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255]


def luminance(rgb: int) -> float:
    r, g, b = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels(rgb))
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)


def contrast(one: int, other: int) -> float:
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@functools.lru_cache(maxsize=256)
def color_on(look: str, background: int) -> int | None:
    """Returns None for a look that is drawn in the title's colour."""
    spec = OPTIONS["looks"].get(look)
    if not spec or not spec["color"]:
        return None
    base = shade = int(spec["color"][1:], 16)
    goal = 0 if luminance(background) > MID_LUMINANCE else 255
    floor = MIN_CONTRAST_ON_PALE if luminance(background) > PALE_LUMINANCE else MIN_CONTRAST
    for step in range(1, SHADES + 1):
        if spec["exact"] or contrast(shade, background) >= floor:
            break
        r, g, b = (c + (goal - c) * step // SHADES for c in channels(base))
        shade = r << 16 | g << 8 | b
    return shade
