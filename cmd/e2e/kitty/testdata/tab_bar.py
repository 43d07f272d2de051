import sys

from kitty.tab_bar import as_rgb


def draw_tab(draw_data, screen, tab, before, max_length, index, is_last, extra_data):
    aw = sys.modules.get("aw")
    screen.draw(f"({tab.title}/")
    if aw:
        screen.cursor.fg = as_rgb(aw.color(draw_data, tab))
        screen.draw(aw.glyph(tab))
    screen.draw(")")
    return screen.cursor.x
