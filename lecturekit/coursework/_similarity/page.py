"""The evidence side by side."""

from collections.abc import Sequence
from pathlib import Path

from .._files.pages import render
from .._store.assignment import Assignment
from .master import Echo
from .pairs import Pair


def as_page(assignment: Assignment, pairs: Sequence[Pair], echoes: Sequence[Echo]) -> bytes:
    names = {s.id: f"{s.name} ({s.id})" if s.name else s.id for s in assignment.course.roster}
    template = Path(__file__).with_name("similar.html")
    return render(template, title=assignment.master.title, pairs=pairs, echoes=echoes, names=names)
