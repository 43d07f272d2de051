from kitty.boss import get_boss


def draw_tab(draw_data, screen, tab, before, max_length, index, is_last, extra_data):
    # This bar leaves "running" to aw.
    needs_user = any(window.user_vars.get("attention") == "1" for window in get_boss().tab_for_id(tab.tab_id))
    screen.draw(f"({tab.title}{'!' if needs_user else ''})")
    return screen.cursor.x
