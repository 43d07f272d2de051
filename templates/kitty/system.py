"""Programs that the glue starts, and the desktop."""

from __future__ import annotations

import subprocess
from typing import Any

from kitty.constants import clear_handled_signals
from kitty.fast_data_types import get_boss
from kitty.utils import log_error, which

from .notices import Notice
from .options import OPTIONS


def spawn(argv: list[str], stdin: int = subprocess.DEVNULL) -> subprocess.Popen[bytes] | None:
    """kitty reaps the child, and finds programs that a desktop launcher's PATH lacks."""
    if not argv:
        return None
    try:
        return subprocess.Popen(
            [which(argv[0]) or argv[0], *argv[1:]],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            preexec_fn=clear_handled_signals,  # noqa: PLW1509 (as kitty does: the child would inherit blocked signals)
        )
    except OSError as error:
        log_error(f"aw: cannot run {argv[0]}: {error}")
        return None


def show_on_desktop(notice: Notice) -> None:
    """A click on it focuses the pane."""
    manager = getattr(get_boss(), "notification_manager", None)
    if manager:
        command: Any = manager.create_notification_cmd()
        command.title, command.body, command.sound_name = notice.title, notice.body, "silent"
        manager.notify_with_command(command, notice.pane)
        return
    # Before 0.36. The desktop may read the body as markup, which a joiner after < prevents.
    from kitty.notify import NotificationCommand, notify_with_command

    command = NotificationCommand()
    command.title, command.body = notice.title, notice.body.replace("<", "<\u200c")
    notify_with_command(command, notice.pane)


def send(notice: Notice) -> None:
    options = OPTIONS["notices"]
    if options["command"]:
        spawn([*options["command"], notice.title, notice.body])
    else:
        show_on_desktop(notice)
    if options["sound"]:
        spawn(["sh", "-c", OPTIONS["scripts"]["sound"]])


class WakeLock:
    """Its holder waits on a pipe, so it ends with kitty, even with one that is killed."""

    def __init__(self) -> None:
        self.holder: subprocess.Popen[bytes] | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and not self.holder:
            self.holder = spawn(["sh", "-c", OPTIONS["scripts"]["awake"]], subprocess.PIPE)
        elif not wanted and self.holder and self.holder.stdin:
            self.holder.stdin.close()
            self.holder = None
