"""Evidence of copying, for a person to weigh."""

from dataclasses import dataclass
from pathlib import Path

from .._files.disk import write_bytes
from .._similarity.pairs import Pair, as_page, similar_pairs
from .._store.course import Course
from .._store.outputs import write_new


@dataclass(frozen=True)
class Similar:
    pairs: list[Pair]
    page: Path


def similar(folder: Path, name: str, output: Path | None = None, *, force: bool = False) -> Similar:
    with Course.open(folder) as course:
        assignment = course.assignment(name)
        pairs = similar_pairs(assignment)
        page = as_page(assignment, pairs)
    if output:
        write_new({output: page}, force=force)
    else:
        write_bytes(output := folder / "similar" / f"{assignment.name}.html", page)
    return Similar(pairs, output)
