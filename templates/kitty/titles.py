"""Adds badges to kitty's tab bar, whichever style or tab_bar.py draws it.

A title stays plain text, which any template can slice or measure. The cells are coloured after they have been drawn.
"""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any

from kitty import fast_data_types as native
from kitty.fast_data_types import get_boss

from .badge import Badge, badge_text, with_command
from .colors import color_on
from .features import feature
from .glue import Glue
from .own_bar import has_own_bar, variables_drawn_by
from .title_text import command_to_name, tab_title

# The low byte of a cell's colour has this value when the other bytes are red, green and blue.
TRUE_COLOR = 2


@dataclass
class Decoration:
    """What aw makes of one tab."""

    badge: Badge
    title: str
    command: str = ""


class Title(str):
    """Carries the badge to a template that takes the title apart, or leaves it out."""

    badge = ""


def decoration_of(glue: Glue, tab: Any, title: str, drawn_by_user: list[str]) -> Decoration:
    decoration, pane = Decoration(glue.badge(tab, drawn_by_user), title), tab.active_window
    with feature("tidying a title"):
        # A name that the user has given to the tab or the pane is left as it is.
        if decoration.badge and pane and not tab.name and not pane.override_title:
            records = glue.board.shown([pane.id])
            decoration.title = tab_title(title, records)
            if decoration.badge[0][1] == "running" and not has_own_bar():
                decoration.command = command_to_name(title, records)
    return decoration


def decorate(decoration: Decoration, draw_data: Any, tab: Any) -> tuple[Badge, Any, Any]:
    """Returns the badge as it will be drawn, and the two arguments of draw_tab that bring it there."""
    option = "active_title_template" if tab.is_active and draw_data.active_title_template is not None else "title_template"
    template = getattr(draw_data, option)
    if "{title}" in template:
        badge = with_command(decoration.badge, decoration.command)
        return badge, draw_data, tab._replace(title=f"{badge_text(badge)} {decoration.title}")
    title = Title(decoration.title)
    title.badge = badge_text(decoration.badge)
    return decoration.badge, draw_data._replace(**{option: "{title.badge} " + template}), tab._replace(title=title)


def colorize(line: Any, cells: range, badge: Badge, tab_background: int) -> None:
    """Colours as much of the badge as the tab had room for."""
    chars = [(char, look) for text, look in badge for char in text if native.wcswidth(char)]
    x = next((x for x in cells if chars and line[x].startswith(chars[0][0])), cells.stop)
    for char, look in chars:
        if x >= cells.stop or not line[x].startswith(char):
            return
        pen = line.cursor_from(x)
        rgb = color_on(look, pen.bg >> 8 if pen.bg & 255 == TRUE_COLOR else tab_background)
        width = native.wcswidth(line[x])
        if rgb is not None:
            pen.fg = rgb << 8 | TRUE_COLOR
            line.apply_cursor(pen, x, width)
        x += width


def draw_tab(draw: Any, decorations: dict[int, Decoration], draw_data: Any, screen: Any, tab: Any, before: int, *rest: Any) -> Any:
    decoration = decorations.get(tab.tab_id)
    if not decoration or not decoration.badge:
        return draw(draw_data, screen, tab, before, *rest)
    badge, decorated_data, decorated_tab = decorate(decoration, draw_data, tab)
    row = screen.cursor.y
    end = draw(decorated_data, screen, decorated_tab, before, *rest)
    with feature("colouring the glyphs"):
        if not rest[-1].for_layout:
            colorize(screen.line(row), range(before, min(screen.cursor.x, screen.columns)), badge, draw_data.tab_bg(tab))
    return end


def decorations_of(glue: Glue, bar: Any, data: Any) -> dict[int, Decoration]:
    tabs = {tab.id: tab for tab in get_boss().os_window_map.get(bar.os_window_id) or ()}
    drawn_by_user = []
    with feature("reading tab_bar.py"):
        drawn_by_user = variables_drawn_by(bar.draw_func)
    return {entry.tab_id: decoration_of(glue, tabs[entry.tab_id], entry.title, drawn_by_user) for entry in data if entry.tab_id in tabs}


def decorate_tab_bars(glue: Glue) -> None:
    from kitty.tab_bar import TabBar

    kittys_update = TabBar.update

    def update(bar: Any, *args: Any, **kwargs: Any) -> Any:
        if not glue.is_replaced:
            with feature("drawing the glyphs"):
                kittys_draw = bar.draw_func
                bar.draw_func = functools.partial(draw_tab, kittys_draw, decorations_of(glue, bar, args[0]))
                try:
                    return kittys_update(bar, *args, **kwargs)
                finally:
                    bar.draw_func = kittys_draw
        return kittys_update(bar, *args, **kwargs)

    TabBar.update = update
