"""Evidence of whose work a submission is, for a person to weigh."""

from dataclasses import dataclass
from pathlib import Path

from .._files.disk import write_bytes
from .._files.errors import CourseError
from .._marks.standing import standings
from .._master.rubric import brief
from .._run.sandbox import Limits
from .._similarity.master import Echo, echoes
from .._similarity.page import as_page
from .._similarity.pairs import Pair, alike
from .._similarity.texts import class_texts, handed_out
from .._store.assignment import Assignment
from .._store.course import Course
from .._store.ledger import Change
from .._store.outputs import write_new


@dataclass(frozen=True)
class Similar:
    pairs: list[Pair]
    echoes: list[Echo]
    page: Path


@dataclass(frozen=True)
class FollowUp:
    name: str
    papers: int
    left_out: list[str]
    folder: Path


def _of_notebooks(course: Course, name: str) -> Assignment:
    if (assignment := course.assignment(name)).takes_files:
        raise CourseError(f"{name} is a rubric. This command reads only the notebooks made from a master.")
    return assignment


def similar(folder: Path, name: str, output: Path | None, *, force: bool) -> Similar:
    with Course.open(folder) as course:
        assignment = _of_notebooks(course, name)
        texts, given = class_texts(assignment), handed_out(assignment.frame)
        pairs = [pair for kind in texts for pair in alike(texts[kind], given, kind)]
        pairs.sort(key=lambda pair: -pair.share)
        found = echoes(assignment.frame, texts)
        page = as_page(assignment, pairs, found)
    if output:
        write_new({output: page}, force=force)
    else:
        write_bytes(output := folder / "similar" / f"{assignment.name}.html", page)
    return Similar(pairs, found, output)


def followup(folder: Path, name: str, *, timeout: float, memory: int, jobs: int, by: str) -> FollowUp:
    """Write a paper for each student and a key, and release the assignment that takes their marks."""
    from .._markers import followup as papers
    from .._markers.right import right_for

    with Course.open(folder) as course:
        assignment, everyone = _of_notebooks(course, name), standings(course.assignment(name))
        master, output = papers.master_for(assignment), folder / "followup" / assignment.name
        ready = [standing for standing in everyone if standing.score.marks]
        if not ready:
            raise CourseError(f"No work for {name} has been graded. Run `lecturekit course grade` first.")
        right = right_for(assignment, ready, Limits(timeout, memory), jobs)
        pages = papers.pages(assignment, ready, right)
        if master.name not in course.ledger.assignments():
            with course.ledger.transaction(Change("followup", by)):
                Assignment(course, master.name).register(master, brief(master), {}, [])
        elif course.assignment(master.name).release.points.keys() != {q.id for q in master.questions}:
            raise CourseError(f"{master.name} is already another assignment, and cannot take these marks.")
        for file, data in pages.items():
            write_bytes(output / file, data)
        if not (output / "marks.csv").exists():  # or it may hold marks
            write_bytes(output / "marks.csv", papers.sheet(master, everyone, output / "marks.csv"))
    left_out = [f"{s.student.id} ({s.status})" for s in everyone if s not in ready]
    return FollowUp(master.name, len(ready), left_out, output)
