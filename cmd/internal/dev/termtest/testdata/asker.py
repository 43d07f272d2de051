#!/usr/bin/env python3
"""A stand-in for a full-screen agent. It takes orders from the pipe NAME.orders, and writes to NAME.log what each key did.

The orders are "rest", "work", "ask TEXT", "queue TEXT" for a dialog that follows the open one, and "deaf".
"""

import os
import select
import sys
import termios
import time
import tty

name = sys.argv[1]
RULE = "─" * 20
LABELS = {"1": "once", "2": "always", "3": "no", "\x1b": "no"}


class Asker:
    def __init__(self):
        self.dialogs, self.works, self.draft, self.is_deaf, self.drawn_at = [], False, "", False, 0.0

    def note(self, line):
        with open(name + ".log", "a", encoding="utf-8") as log:
            print(line, file=log)

    def draw(self):
        if self.dialogs:
            command = ["  \x1b[36m" + line + "\x1b[m" for line in self.dialogs[0].split("\\n")]
            lines = ["\x1b[?25l═══ Run this? ═══", *command, "", "> 1. Once", "  2. Always", "  3. No"]
        else:
            lines = ["\x1b[?25h" + RULE, "> " + self.draft + "\x1b7", RULE, ("esc to stop" if self.works else "") + "\x1b8"]
        os.write(1, "\r\n".join(["\x1b[?2004h\x1b[H\x1b[2Jscreen of " + name, "", *lines]).encode())
        self.drawn_at = time.monotonic()

    def obey(self, order):
        verb, _, text = order.partition(" ")
        if verb == "queue":
            self.dialogs.append(text)
        elif verb == "deaf":
            self.is_deaf = True
        else:
            self.dialogs, self.works = [text] if verb == "ask" else [], verb != "rest"
            self.draw()

    def press(self, key):
        if self.dialogs and key in LABELS:
            # A key that crossed the dialog on its way is ignored, as real agents do.
            if time.monotonic() - self.drawn_at < 0.01:
                return self.note("crossed")
            self.note(LABELS[key] + " " + self.dialogs.pop(0))
            self.works = LABELS[key] != "no"
        elif self.dialogs:
            return self.note("stray " + key)
        elif key == "\x1b":
            self.note("interrupt")
            self.works = False
        elif key == "\r":
            self.note("prompt " + self.draft)
            self.draft, self.works = "", True
        else:
            self.draft += key
        return self.draw()


tty.setraw(0, termios.TCSANOW)
orders, asker = os.open(name + ".orders", os.O_RDWR), Asker()
if not select.select([orders], [], [], 0)[0]:
    asker.draw()
while True:
    ready = select.select([orders] if asker.is_deaf else [0, orders], [], [])[0]
    if 0 in ready:
        typed = os.read(0, 4096).decode()
        if typed in ("", "\x03"):
            break
        for pressed in typed.replace("\x1b[200~", "").replace("\x1b[201~", ""):
            asker.press(pressed)
    else:
        for given in os.read(orders, 65536).decode().splitlines():
            asker.obey(given)
