"""Find the questions of an edition: the public ones, and an instructor's private ones."""

import runpy
from collections.abc import Iterable
from pathlib import Path
from weakref import WeakKeyDictionary

from ...questions import Question
from ..edition import PUBLIC_QUESTIONS, Edition
from ..errors import BookError
from ..sources import book_root

PRIVATE_FOLDER = "questions"
_PUBLIC: WeakKeyDictionary[Edition, list[Question]] = WeakKeyDictionary()


def everything(edition: Edition, folder: Path | None, *, private_only: bool = False) -> list[Question]:
    """A private question replaces a public one of the same name."""
    questions = [*([] if private_only else public(edition)), *private(edition, folder)]
    return _in_order(edition, {question.name: question for question in questions}.values())


def public(edition: Edition) -> list[Question]:
    if edition not in _PUBLIC:
        _PUBLIC[edition] = _load(edition, edition.question_files)
    return _PUBLIC[edition]


def edited(edition: Edition) -> list[Question]:
    """The public questions in the files that the edition's owner has added or changed."""

    def is_ours(path: Path) -> bool:
        ours = book_root() / PUBLIC_QUESTIONS / path.name
        return ours.is_file() and ours.read_bytes() == path.read_bytes()

    return _load(edition, (path for path in edition.question_files if not is_ours(path)))


def private(edition: Edition, folder: Path | None = None) -> list[Question]:
    """The questions in the Python files of `folder`, or else of the book's own folder of them."""
    if folder is not None and not folder.is_dir():
        raise BookError(f"{folder} is not a folder of questions.")
    return _load(edition, sorted((folder or edition.root / PRIVATE_FOLDER).glob("[!.]*.py")))


def _load(edition: Edition, paths: Iterable[Path]) -> list[Question]:
    found: dict[str, Question] = {}
    for path in paths:
        try:
            values = runpy.run_path(str(path), run_name=path.stem).values()
        except Exception as error:
            raise BookError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from None
        for question in (value for value in values if isinstance(value, Question)):
            page = f"notebooks/{question.lecture}.ipynb"
            if page not in edition.entries and not edition.is_dropped(page):
                raise BookError(f"{path}: {question.name} belongs to {page}, which does not exist.")
            if found.setdefault(question.name, question) is not question:
                raise BookError(f"{path}: another file also has a question called {question.name}.")
    return _in_order(edition, found.values())


def _in_order(edition: Edition, questions: Iterable[Question]) -> list[Question]:
    """A dropped lecture's questions are dropped with it."""
    places = {entry.key: place for place, entry in enumerate(edition.entries.values())}
    kept = (question for question in questions if question.lecture in places)
    return sorted(kept, key=lambda question: places[question.lecture])
