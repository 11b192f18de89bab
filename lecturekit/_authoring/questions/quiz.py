"""Write a quiz for an LMS, or exam papers. Nothing is written until all of it is ready."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from ...questions import Question
from .. import disk
from ..edition import Edition
from ..errors import BookError
from . import loading, papers
from .draws import Draw

MOST_VARIANTS = 26
_SHORTEST, _LONGEST = 10, 300
_SUFFIXES = {"canvas": ".zip", "moodle": ".xml", "pdf": ".pdf"}


def write(
    edition: Edition,
    questions: list[Question],
    output: Path,
    *,
    format: str,
    seed: str,
    chapters: Sequence[int] | None,
    variants: int,
    minutes: int,
    force: bool = False,
) -> tuple[list[Path], list[list[Draw]]]:
    """Return the files written, and the draws of each question in them."""
    if not 1 <= variants <= MOST_VARIANTS:
        raise BookError(f"--variants must be from 1 to {MOST_VARIANTS}; got {variants}.")
    if not _SHORTEST <= minutes <= _LONGEST:
        raise BookError(f"--minutes must be from {_SHORTEST} to {_LONGEST}; got {minutes}.")
    if not seed.strip():
        raise BookError("--seed must be some text that your students cannot guess.")
    if output.is_dir() or not output.parent.is_dir():
        raise BookError(f"{output} must name a file in a folder that exists.")
    chosen = papers.in_chapters(edition, questions, chapters)
    name = output.name.removesuffix(_SUFFIXES[format])
    seed = seed_for(seed, format, name, chapters)
    endings = [f"-{end}" for end in (*ascii_uppercase[:variants], "key")] if format == "pdf" else [""]
    paths = [output.with_name(f"{name}{ending}{_SUFFIXES[format]}") for ending in endings]
    disk.refuse_to_replace(paths, force=force)
    if format == "pdf":
        from . import exam

        versions = papers.exam(chosen, seed, minutes, variants, public=loading.public(edition))
        draws = [list(question) for question in zip(*versions, strict=True)]
        contents = list(exam.export(edition.title, minutes, versions).values())
    else:
        from . import canvas, moodle

        draws = [papers.variants(question, seed, variants) for question in chosen]
        draws = [family for family in draws if not family[0].is_written]
        families = {_name(edition, family[0].question): family for family in draws}
        contents = [(canvas if format == "canvas" else moodle).export(f"{edition.title}: {name}", families)]
    disk.write_all(dict(zip(paths, contents, strict=True)))
    return paths, draws


def seed_for(secret: str, format: str, name: str, chapters: Sequence[int] | None) -> str:
    """One secret serves a whole course, so each use of it must draw numbers of its own."""
    return repr((secret, format, name, sorted(set(chapters or []))))


def _name(edition: Edition, question: Question) -> str:
    number = edition.entries[f"notebooks/{question.lecture}.ipynb"].number
    return f"{number} {question.make.__name__.replace('_', ' ')}"
