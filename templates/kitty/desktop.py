"""Puts banners on the desktop, takes them off, and hears of a click on one."""

from __future__ import annotations

import sys
from typing import Any

from kitty.fast_data_types import get_boss

from .features import feature
from .notices import Notification
from .options import OPTIONS
from .records import Record
from .system import find_program, spawn


class BannerId(str):
    """Carries a banner's record through a kitty that hands back only the id."""

    record: Record | None = None


@feature("following a click on a banner")
def follow_click(record: Record | None) -> None:
    """The banner may be older than the running copy of the glue."""
    if record:
        sys.modules["aw"].glue.on_banner_click(record)


def hear_clicks(boss: Any) -> None:
    """kitty before 0.36 tells only its boss of a click."""
    if not hasattr(boss, "notification_manager"):
        # An earlier copy of the glue may have put its own handler in place.
        kittys_handler = type(boss).notification_activated

        def handler(identifier: str, *args: Any, **kwargs: Any) -> None:
            kittys_handler(boss, identifier, *args, **kwargs)
            follow_click(getattr(identifier, "record", None))

        boss.notification_activated = handler


@feature("showing a notification")
def show_on_desktop(notification: Notification) -> None:
    """On a click kitty focuses the pane, and then the glue goes on into any tmux there."""
    manager = getattr(get_boss(), "notification_manager", None)
    if manager:
        command: Any = manager.create_notification_cmd()
        command.title, command.body, command.sound_name = notification.title, notification.body, "silent"
        command.identifier, command.on_activation = notification.id, lambda *_: follow_click(notification.record)
        manager.notify_with_command(command, notification.pane)
        return
    # kitty before 0.36 has no manager. The desktop may read its body as markup, which an invisible character after < prevents.
    from kitty.notify import NotificationCommand, notify_with_command

    command = NotificationCommand()
    command.title, command.body = notification.title, notification.body.replace("<", "<\u200c")
    command.identifier = BannerId(notification.id)
    command.identifier.record = notification.record
    notify_with_command(command, notification.pane)


@feature("closing a notification")
def take_off_desktop(banner_id: str) -> None:
    """This is the request that a program would make with OSC 99, which kitty promises to keep. Before 0.36 there is none."""
    manager = getattr(get_boss(), "notification_manager", None)
    if manager:
        manager.handle_notification_cmd(0, 99, f"i={banner_id}:p=close;")


def send(notification: Notification) -> None:
    options = OPTIONS["notices"]
    if options["command"]:
        program, *args = options["command"]
        environment = ["env", "AW_REMINDER=1"] if notification.is_reminder else []
        spawn([*environment, find_program(program), *args, notification.title, notification.body])
    else:
        show_on_desktop(notification)
    if options["sound"] and not notification.is_reminder:
        spawn(["sh", "-c", OPTIONS["scripts"]["sound"]])
