import sys

from kitty.tab_bar import draw_tab_with_separator


def draw_tab(draw_data, screen, tab, before, max_length, index, is_last, extra_data):
    end = draw_tab_with_separator(draw_data, screen, tab, before, max_length, index, is_last, extra_data)
    if is_last and not extra_data.for_layout and (aw := sys.modules.get("aw")):
        summary = aw.summary()
        screen.cursor.x = max(end + 1, screen.columns - len(summary) - 1)
        screen.draw(summary)
    return end
