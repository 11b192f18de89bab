"""Draw the numbers of quizzes, papers and mock exams, so that only a mock exam's are on the site."""

from functools import cache
from itertools import chain

from ...questions import Question
from .choosing import MINUTES_A_MARK, choose, twins
from .draws import ON_THE_SITE, Draw, different, draw, on_the_site

MOCK_EXAMS, MOCK_MINUTES = 2, 120
_FRESH = 2 * ON_THE_SITE


def variants(question: Question, seed: str, count: int) -> list[Draw]:
    """Different draws that are not on the site, as far as the question has any."""
    mocks = (_mock_draw(question, number) for number in range(1, MOCK_EXAMS + 1))
    return different(
        question, seed, count, frozenset(drawn.identity for drawn in chain(on_the_site(question), mocks))
    )


def versions(question: Question, seed: str, count: int) -> list[Draw]:
    """One draw for each version of a paper. They repeat if the question has too few."""
    found = variants(question, seed, count)
    return [found[n] if n < len(found) else draw(question, seed, n) for n in range(count)]


@cache
def has_few_draws(question: Question) -> bool:
    """Whether it has hardly more than the site would show."""
    return len(different(question, "fresh", _FRESH)) < _FRESH


def mock_exam(questions: list[Question], number: int) -> list[Draw]:
    """The mock exams share no question. A small edition's are shorter."""
    taken: list[Question] = []
    pairs = twins(questions)
    for turn in range(1, number + 1):
        left = {question: _mock_draw(question, turn) for question in questions if question not in taken}
        share = sum(drawn.marks for drawn in left.values()) / (MOCK_EXAMS + 1 - turn)
        chosen = choose(left, pairs, f"mock {turn}", int(min(MOCK_MINUTES / MINUTES_A_MARK, share)))
        taken += chosen
    return [left[question] for question in chosen]


def _mock_draw(question: Question, number: int) -> Draw:
    return draw(question, f"mock {number}")
