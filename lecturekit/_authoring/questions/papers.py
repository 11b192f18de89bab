"""Choose the questions of a quiz or an exam."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest

from ...questions import Question
from ..edition import Edition
from ..errors import BookError
from .draws import ON_THE_SITE, Draw, different, draw, generator, on_the_site

MINUTES_A_MARK = 1.5
MOCK_EXAMS, MOCK_MINUTES = 2, 120
_SHARE_IN_PARTS = 0.4
_FRESH = 2 * ON_THE_SITE


def in_chapters(
    edition: Edition, questions: list[Question], chapters: Sequence[int] | None
) -> list[Question]:
    known = {chapter.number: chapter for chapter in edition.chapters}
    if unknown := [number for number in chapters or [] if number not in known]:
        raise BookError(
            f"There is no chapter {unknown[0]}. The chapters are: {'; '.join(map(str, known.values()))}."
        )
    keys = {entry.key for number in chapters or known for entry in known[number].entries}
    if not (chosen := [question for question in questions if question.lecture in keys]):
        raise BookError("Those chapters have no questions.")
    return chosen


def variants(question: Question, seed: str, count: int) -> list[Draw]:
    """Different draws that are not on the site, as far as the question has any."""
    mocks = (_mock_draw(question, number) for number in range(1, MOCK_EXAMS + 1))
    return different(
        question, seed, count, frozenset(drawn.identity for drawn in chain(on_the_site(question), mocks))
    )


def exam(
    questions: list[Question], seed: str, minutes: int, versions: int, public: Collection[Question] = ()
) -> list[list[Draw]]:
    """Papers that ask the same questions with other numbers, so that they are equally hard.

    A public question with hardly more draws than the site shows is asked only if the time cannot be filled.
    """
    seen = [q for q in questions if q in public and len(different(q, seed, _FRESH)) < _FRESH]
    papers: list[list[Draw]] = [[] for _ in range(versions)]
    for question in _choose(questions, seed, minutes, last=seen):
        draws = variants(question, seed, versions)
        for version, paper in enumerate(papers):
            paper.append(draws[version] if version < len(draws) else draw(question, seed, version))
    return papers


def mock_exam(questions: list[Question], number: int) -> list[Draw]:
    """The mock exams share no question. A small edition's are shorter."""
    taken: list[Question] = []
    for turn in range(1, number + 1):
        left = [question for question in questions if question not in taken]
        available = MINUTES_A_MARK * sum(_mock_draw(question, turn).marks for question in left)
        chosen = _choose(left, f"mock {turn}", int(min(MOCK_MINUTES, available / (MOCK_EXAMS + 1 - turn))))
        taken += chosen
    return [_mock_draw(question, number) for question in chosen]


def _mock_draw(question: Question, number: int) -> Draw:
    return draw(question, f"mock {number}")


def _choose(
    questions: list[Question], seed: str, minutes: int, last: Collection[Question] = ()
) -> list[Question]:
    """Short questions and then long ones, spread over the chapters and lectures, that fill the time."""
    sizes = {question: draw(question, seed) for question in questions}
    marks, available = int(minutes / MINUTES_A_MARK), sum(drawn.marks for drawn in sizes.values())
    if available < marks:
        raise BookError(
            f"These questions fill only {int(available * MINUTES_A_MARK)} minutes, not {minutes}. "
            "Add chapters or questions, or shorten the paper."
        )
    order, chosen, total = sorted(_spread(questions, seed), key=lambda question: question in last), [], 0
    for in_parts, room in [(True, _SHARE_IN_PARTS * marks), (False, marks), (True, marks)]:
        for question in order:
            drawn = sizes[question]
            if bool(drawn.opening) == in_parts and question not in chosen and total + drawn.marks <= room:
                chosen.append(question)
                total += drawn.marks
    return sorted(chosen, key=lambda question: (bool(sizes[question].opening), questions.index(question)))


def _spread(questions: list[Question], seed: str) -> list[Question]:
    """A random order in which every lecture comes once before any comes twice."""
    by_lecture: dict[str, list[Question]] = {}
    for index in generator(seed, "paper").permutation(len(questions)):
        by_lecture.setdefault(questions[index].lecture, []).append(questions[index])
    return [question for turn in zip_longest(*by_lecture.values()) for question in turn if question]
