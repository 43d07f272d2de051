"""A stand-in for what the glue uses of kitty, shaped as 0.31 has it. The tests in cmd/e2e/kitty drive a real one."""

import os
import socket
import subprocess
import sys
import time
import types
from collections import namedtuple
from types import SimpleNamespace

TabBarData = namedtuple("TabBarData", "title is_active tab_id")
# These are the sockets of the tmux servers on this machine.
SOCKETS = ("/s", "/t")
Key = namedtuple("Key", "mods key shifted_key")


def parse_shortcut(chord):
    *mods, key = chord.split("+")
    return Key(sum(1 << ["shift", "alt", "ctrl", "super"].index(mod) for mod in mods), key, 0)


class DrawData(namedtuple("DrawData", "title_template active_title_template")):
    def tab_bg(self, tab):
        return 0x000000 if tab.is_active else 0x333333


class Line(list):
    """A character a cell."""

    def __init__(self):
        self.colors = {}

    def cursor_from(self, x):
        return SimpleNamespace(fg=0, bg=0)

    def apply_cursor(self, pen, x, count):
        self.colors[x] = pen.fg >> 8


def draw_plainly(draw_data, screen, tab, before, max_length, index, is_last, extra):
    screen.line(0).extend(tab.title)
    screen.cursor.x = len(tab.title)
    return screen.cursor.x


class TabBar:
    def __init__(self, os_window_id):
        self.os_window_id, self.draw_func, self.lines = os_window_id, draw_plainly, {}

    def update(self, data):
        for tab in data:
            line = self.lines[tab.tab_id] = Line()
            screen = SimpleNamespace(cursor=SimpleNamespace(x=0, y=0), columns=200, line=lambda _, line=line: line)
            self.draw_func(DrawData("{title}", None), screen, tab, 0, 200, 1, False, SimpleNamespace(for_layout=False))


class Window:
    child_title, override_title = "sh", None
    program, is_alternate, cwd_of_child = "sh", False, None
    geometry = SimpleNamespace(left=0, top=0, xnum=400, ynum=400)

    def __init__(self, window_id, tab):
        self.id, self.tab, self.os_window_id, self.user_vars = window_id, tab, tab.os_window_id, {}
        self.watchers = SimpleNamespace(on_set_user_var=[], on_title_change=[], on_focus_change=[], on_close=[])
        self.screen = SimpleNamespace(columns=400, lines=400, last_reported_cwd=None, is_using_alternate_linebuf=lambda: self.is_alternate)
        self.child = SimpleNamespace(child_fd=window_id, cmdline_of_pid=lambda _: ["/bin/" + self.program])

    @property
    def title(self):
        return self.child_title

    def tabref(self):
        return self.tab

    def write_to_child(self, text):
        sys.modules["kitty.fast_data_types"].get_boss().typed.append(f"{self.id} {text}")

    def tell(self, boss, event, data):
        for handler in getattr(self.watchers, event):
            handler(boss, self, data)

    def title_updated(self):
        self.tab.manager.mark_tab_bar_dirty()


class Tab(list):
    name = ""
    __eq__ = object.__eq__


class TabManager(list):
    dirty = True

    def mark_tab_bar_dirty(self):
        self.dirty = True


class NotificationManager:
    """kitty has this from 0.36 on."""

    create_notification_cmd = SimpleNamespace

    def __init__(self, boss):
        self.boss = boss

    def notify_with_command(self, command, window_id):
        def click():
            self.boss.set_active_window(self.boss.window_id_map[window_id], True)
            command.on_activation(command, 0)

        self.boss.show_banner(command, click)

    def handle_notification_cmd(self, window_id, code, request):
        self.boss.banners = [banner for banner in self.boss.banners if request != f"i={banner.id}:p=close;"]


class Boss:
    def __init__(self):
        self.now = 1000000000.0
        self.timers, self.last_timer = {}, 0
        self.os_window_map, self.window_id_map = {}, {}
        self.all_tab_managers = self.os_window_map.values()
        self.focused = 1
        self.keymap, self.host_name, self.is_wayland = {}, "here", False
        self.notices, self.ran, self.deck, self.awake = [], [], [], False
        self.banners, self.typed, self.summary = [], [], ""
        self.child_monitor = SimpleNamespace(add_child=lambda *_: None, mark_for_close=lambda _: None)

    def open(self, tabs):
        manager = TabManager()
        manager.id = len(self.os_window_map) + 1
        manager.bar = TabBar(manager.id)
        self.os_window_map[manager.id] = manager
        for ids in tabs:
            tab = Tab()
            tab.id, tab.manager, tab.os_window_id = sum(map(len, self.all_tab_managers)) + 1, manager, manager.id
            tab.extend(Window(i, tab) for i in ids)
            tab.active_window = tab[0]
            self.window_id_map.update((window.id, window) for window in tab)
            manager.append(tab)
        manager.active_tab = manager[0]

    @property
    def active_window(self):
        return self.os_window_map[self.focused].active_tab.active_window if self.focused else None

    def dispatch_possible_special_key(self, event):
        return False

    def load_config_file(self):
        pass

    def set_active_window(self, window, switch_os_window_if_needed=False):
        window.tab.active_window, window.tab.manager.active_tab = window, window.tab
        self.focused = window.tab.manager.id if switch_os_window_if_needed and not self.is_wayland else self.focused
        window.tab.manager.mark_tab_bar_dirty()
        window.tell(self, "on_focus_change", {"focused": True})

    def show_banner(self, command, click):
        self.notices.append(f"{command.title}: {command.body}")
        self.banners.append(SimpleNamespace(id=command.identifier, title=command.title, click=click))

    def notify_without_manager(self, command, window_id):
        self.show_banner(command, lambda: self.notification_activated(command.identifier, window_id, True, False))

    def notification_activated(self, identifier, window_id, focus, report):
        self.set_active_window(self.window_id_map[window_id], True)

    def choose_entry(self, title, entries, callback):
        self.deck, self.chosen = entries, callback

    def add_timer(self, callback, delay, repeats):
        self.last_timer += 1
        self.timers[self.last_timer] = (self.now + delay, callback)
        return self.last_timer

    def render(self):
        for manager in self.all_tab_managers:
            if manager.dirty:
                manager.dirty = False
                tabs = [TabBarData(tab.name or tab.active_window.child_title, tab is manager.active_tab, tab.id) for tab in manager]
                manager.bar.update(tabs)

    def let_pass(self, seconds):
        stop = self.now + seconds
        self.render()
        while due := sorted((at, timer) for timer, (at, _) in self.timers.items() if at <= stop):
            self.now, timer = due[0]
            self.timers.pop(timer)[1](timer)
            self.render()
        self.now = stop

    def popen(self, argv, stdin, **_):
        if stdin == subprocess.PIPE:
            self.awake = True
        else:
            self.ran.append("|".join(argv))
        return SimpleNamespace(stdin=SimpleNamespace(close=lambda: setattr(self, "awake", False)))


def install(boss):
    modules = {
        "kitty": {},
        "kitty.constants": {"config_dir": "/nonexistent"},
        "kitty.fast_data_types": {
            "get_boss": lambda: boss,
            "get_options": lambda: SimpleNamespace(tab_bar_style="fade", tab_bar_min_tabs=1),
            "add_timer": boss.add_timer,
            "remove_timer": boss.timers.pop,
            "wakeup_main_loop": lambda: None,
            "current_focused_os_window_id": lambda: boss.focused,
            "cell_size_for_window": lambda _: (8, 16),
            "Screen": lambda *_: None,
            "wcswidth": len,
            "truncate_point_for_length": lambda text, cells: cells,
        },
        "kitty.notify": {
            "NotificationCommand": SimpleNamespace,
            "notify_with_command": boss.notify_without_manager,
        },
        "kitty.options.utils": {"parse_shortcut": parse_shortcut},
        "kitty.tab_bar": {"TabBar": TabBar},
        "kitty.utils": {"which": lambda name: None, "path_from_osc7_url": None},
    }
    for name, members in modules.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)
    sys.modules["kitty"].fast_data_types = sys.modules["kitty.fast_data_types"]
    time.time, socket.gethostname, subprocess.Popen = lambda: boss.now, lambda: boss.host_name, boss.popen
    exists = os.path.exists
    os.path.exists, os.tcgetpgrp = lambda path: path in SOCKETS or exists(path), lambda fd: fd
