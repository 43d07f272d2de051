"""Stands for the table that the generator writes from aw's states and the user's config file."""

from typing import Any

OPTIONS: dict[str, Any] = {}
