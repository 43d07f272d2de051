"""Starts programs, and shows notifications on the desktop."""

from __future__ import annotations

import signal
import subprocess
import sys
from typing import Any

from kitty.fast_data_types import get_boss

from .features import feature
from .notices import Notification
from .options import OPTIONS


def find_program(name: str) -> str:
    """kitty also looks in folders that the PATH of a desktop launcher lacks."""
    with feature("finding programs outside the PATH"):
        from kitty.utils import which

        return str(which(name) or name)
    return name


def spawn(argv: list[str], stdin: int = subprocess.DEVNULL) -> subprocess.Popen[bytes] | None:
    """Starts a program, if argv is not empty. kitty reaps it."""
    if not argv:
        return None
    try:
        return subprocess.Popen(
            [find_program(argv[0]), *argv[1:]],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            # The child would otherwise inherit the signals that kitty has blocked.
            preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, ()),  # noqa: PLW1509
        )
    except OSError as error:
        print(f"aw: cannot run {argv[0]}: {error}", file=sys.stderr, flush=True)
        return None


@feature("showing a notification")
def show_on_desktop(notification: Notification) -> None:
    """A click on the notification focuses its pane."""
    manager = getattr(get_boss(), "notification_manager", None)
    if manager:
        command: Any = manager.create_notification_cmd()
        command.title, command.body, command.sound_name = notification.title, notification.body, "silent"
        manager.notify_with_command(command, notification.pane)
        return
    # kitty before 0.36 has no manager. The desktop may read its body as markup, which an invisible character after < prevents.
    from kitty.notify import NotificationCommand, notify_with_command

    command = NotificationCommand()
    command.title, command.body = notification.title, notification.body.replace("<", "<\u200c")
    notify_with_command(command, notification.pane)


def send(notification: Notification) -> None:
    options = OPTIONS["notices"]
    if options["command"]:
        spawn([*options["command"], notification.title, notification.body])
    else:
        show_on_desktop(notification)
    if options["sound"]:
        spawn(["sh", "-c", OPTIONS["scripts"]["sound"]])


class WakeLock:
    """Keeps the machine awake. The program that does so waits on a pipe, so it ends with kitty even if kitty is killed."""

    def __init__(self) -> None:
        self.holder: subprocess.Popen[bytes] | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and not self.holder:
            self.holder = spawn(["sh", "-c", OPTIONS["scripts"]["awake"]], subprocess.PIPE)
        elif not wanted and self.holder and self.holder.stdin:
            self.holder.stdin.close()
            self.holder = None
