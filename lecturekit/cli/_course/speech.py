"""How the verbs print."""

import contextlib
import logging
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...coursework._marks.summary import Summary


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(printable(line).encode(encoding, "replace").decode(encoding), flush=True)


def say_list(heading: str, items: Iterable[object]) -> None:
    """An empty list has no heading either."""
    if lines := [f"  {item}" for item in items]:
        say(heading, *lines)


def say_statuses(summary: "Summary") -> None:
    say(*(f"{count:4}  {status}" for status, count in summary.counts))
    say_list("To review:", summary.review)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def printable(line: str) -> str:
    """File names and ids come from students, and must not drive the terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)


@contextlib.contextmanager
def notices_shown() -> Iterator[None]:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            say(record.getMessage())

    logger, handler = logging.getLogger("lecturekit.coursework"), Handler()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
