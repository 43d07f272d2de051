"""Stands for the table that the generator writes from the states and the config file."""

from typing import Any

OPTIONS: dict[str, Any] = {}
