"""The arguments that several verbs take, with their defaults, and the readers of their values."""

import codecs
import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol

Verb = Callable[[Namespace], None]


class Command(Protocol):
    """Adds a verb under its function's name, with those of the `SHARED` arguments that are named."""

    def __call__(self, verb: Verb, about: str, *shared: str) -> ArgumentParser: ...


def positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a positive number")


def count(text: str) -> int:
    return math.ceil(positive(text))


def moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text if ":" in text else f"{text} 23:59:59")
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a time like '2027-02-15 17:00'") from None


def _encoding(text: str) -> str:
    try:
        return codecs.lookup(text).name
    except LookupError:
        raise ArgumentTypeError(f"{text!r} is not an encoding, such as utf-8 or cp1252") from None


SHARED: dict[str, dict[str, Any]] = {
    "--course": {"type": Path, "default": Path(), "metavar": "DIR", "help": "the course (default: here)"},
    "assignment": {"help": "the name of a released assignment"},
    "student": {"metavar": "ID"},
    "--by": {"default": "", "metavar": "NAME", "help": "who is making this change (default: your login)"},
    "--reason": {"default": "", "metavar": "TEXT", "help": "why, for staff: students never see it"},
    "--comment": {"default": "", "metavar": "TEXT", "help": "for the student's feedback"},
    "--force": {"action": "store_true", "help": "replace the output if it exists"},
    "--no-isolation": {
        "action": "store_true",
        "help": "run the notebooks even where their code cannot be isolated",
    },
    "--id-column": {"metavar": "HEADING", "help": "the column of the ids that students will type"},
    "--encoding": {"type": _encoding, "help": "of a CSV file, such as cp1250 (default: detected)"},
    "--timeout": {
        "type": positive,
        "default": 20,
        "metavar": "S",
        "help": "CPU seconds a cell (default: %(default)s)",
    },
    "--memory": {
        "type": count,
        "default": 2048,
        "metavar": "MB",
        "help": "a submission (default: %(default)s)",
    },
    "--jobs": {
        "type": count,
        "default": min(os.cpu_count() or 1, 8),
        "metavar": "N",
        "help": "run at once (default: %(default)s)",
    },
}
ASSIGNMENT = ("--course", "assignment")
CHANGE = ("--reason", "--by")
LIMITS = ("--timeout", "--memory")
