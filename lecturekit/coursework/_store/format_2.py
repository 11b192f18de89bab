"""Bring a course folder of format 2 up to date. Its entries all stay, so this may be killed and repeated."""

from .ledger import Change, Key, Ledger
from .register import Register


def migrate(course: Register) -> None:
    with course.ledger.transaction(Change("migrate", why="from format 2")):
        record_collections(course.ledger)
    course.record_format()


def record_collections(ledger: Ledger) -> None:
    """Earlier formats did not say when an assignment was collected, so take the last time that files came."""
    changes, times = ledger.changes(), {}
    for entry in ledger.entries():
        if entry.key.kind == "files" and changes[entry.change].command in ("grade", "migrate"):
            times[entry.key.assignment] = changes[entry.change].at
    for name, time in times.items():
        if not ledger.get(key := Key(name, "", "collected")):
            ledger.put(key, time)
