"""What the worker notes of a run, beside its answer."""

from __future__ import annotations


class Refusal(Exception):
    """A fault that needs no traceback."""


files: set[str] = set()
evaluated: set[str] = set()
absent: list[list[str]] = []
copied: list[list[str]] = []
attempts: list[dict[str, str]] = []
