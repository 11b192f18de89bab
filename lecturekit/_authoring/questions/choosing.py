"""Choose the questions of a quiz or an exam."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ...questions import Question
from .. import schedule
from ..edition import Edition, Entry
from ..errors import BookError
from .checking import texts
from .draws import Draw, draw, generator

MINUTES_A_MARK = 1.5
# Each kind of question is taken in turn, until the paper has this share of its marks.
_STAGES: list[tuple[Callable[[Draw], bool], float]] = [
    (lambda drawn: drawn.is_written, 0.6),
    (lambda drawn: bool(drawn.opening) and not drawn.is_written, 0.75),
    (lambda drawn: not drawn.opening and not drawn.is_written, 1),
    (lambda drawn: True, 1),
]
_ALIKE = 0.4  # the cosine between two questions' words. About one pair in 2,000 of the book's passes it
_ATTEMPTS = 20


@dataclass(frozen=True)
class Scope:
    """What a quiz or an exam is on. Chapters, lectures and weeks add up, and none means the whole book."""

    chapters: Sequence[int] = ()
    lectures: Sequence[str] = ()
    weeks: Sequence[int] = ()
    levels: Sequence[int] = ()

    def entries(self, edition: Edition) -> list[Entry]:
        chapters = {chapter.number: chapter for chapter in edition.chapters}
        if unknown := [number for number in self.chapters if number not in chapters]:
            known = "; ".join(map(str, chapters.values()))
            raise BookError(f"There is no chapter {unknown[0]}. The chapters are: {known}.")
        pages = {entry.page for number in self.chapters for entry in chapters[number].entries}
        pages |= {edition.names.page(name, by_number=True) for name in self.lectures}
        pages |= {entry.page for week in self.weeks for entry in _taught_in(edition, week)}
        return [entry for page, entry in edition.entries.items() if page in pages or not pages]

    def questions(self, edition: Edition, bank: list[Question]) -> list[Question]:
        keys = {entry.key for entry in self.entries(edition)}
        if not (found := [q for q in bank if q.lecture in keys and q.level in (self.levels or [q.level])]):
            raise BookError(f"Those lectures have no questions{' at that level' * bool(self.levels)}.")
        return found


def entry_of(edition: Edition, question: Question) -> Entry:
    return edition.entries[f"notebooks/{question.lecture}.ipynb"]


def samples(questions: Collection[Question]) -> dict[Question, Draw]:
    """One draw of each, to tell its kind and its length."""
    return {question: draw(question, "sample") for question in questions}


def twins(bank: Collection[Question]) -> list[tuple[Question, Question]]:
    """The pairs that are taught by the same section, or share words that are rare in the bank."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    if len(drawn := samples(bank)) < 2:
        return []
    words = TfidfVectorizer(token_pattern=r"[^\W\d_]{3,}", stop_words="english", sublinear_tf=True)
    vectors = words.fit_transform(" ".join([one.question.name, *texts(one)]) for one in drawn.values())
    cosine = (vectors @ vectors.T).toarray()
    return [
        (one, other)
        for (i, one), (j, other) in combinations(enumerate(drawn), 2)
        if cosine[i, j] > _ALIKE or (one.lecture, one.section) == (other.lecture, other.section)
    ]


def choose(
    drawn: Mapping[Question, Draw],
    pairs: Collection[tuple[Question, Question]],
    seed: str,
    marks: int,
    first: Collection[Question] = (),
) -> list[Question]:
    """Questions worth up to `marks`, short ones first and written ones last. `pairs` are the twins."""
    bank = list(drawn)
    alike = {*pairs, *((other, one) for one, other in pairs)}
    lectures = Counter(lecture.partition("/")[0] for lecture in {question.lecture for question in bank})

    def total(questions: Collection[Question]) -> int:
        return sum(drawn[question].marks for question in questions)

    def attempt(number: int) -> list[Question]:
        left = [bank[index] for index in generator(seed, "paper", number).permutation(len(bank))]
        chosen: list[Question] = []
        covered = Counter[str]()

        def neglect(question: Question) -> tuple[float, float]:
            chapter = question.lecture.partition("/")[0]
            return covered[question.lecture], covered[chapter] / lectures[chapter]

        def take(wanted: Callable[[Draw], bool], share: float, *, avoid_twins: bool = True) -> None:
            while fitting := [
                q
                for q in left
                if wanted(drawn[q])
                and total([*chosen, q]) <= share * marks
                and not (avoid_twins and any((q, other) in alike for other in chosen))
            ]:
                chosen.append(best := min(fitting, key=neglect))
                left.remove(best)
                covered.update(dict.fromkeys([best.lecture, best.lecture.partition("/")[0]], total([best])))

        take(lambda one: one.question in first, 1, avoid_twins=False)
        for stage in _STAGES:
            take(*stage)
        if total(chosen) < 0.9 * marks:
            take(lambda one: True, 1, avoid_twins=False)
        return chosen

    # Of the fullest papers, take the one with the most marks at the core level.
    best = max(
        map(attempt, range(_ATTEMPTS)), key=lambda c: (total(c), total([q for q in c if q.level == 2]))
    )
    return sorted(best, key=lambda q: (drawn[q].is_written, bool(drawn[q].opening), bank.index(q)))


def _taught_in(edition: Edition, week: int) -> list[Entry]:
    weeks = {
        number: [entry for event in events for entry in event.lectures]
        for number, _, events in schedule.weeks(edition)
    }
    if not weeks:
        raise BookError("A week needs the dates in term.yml. Run `lecturekit term`, or use --lectures.")
    if not weeks.get(week):
        taught = ", ".join(str(number) for number, lectures in weeks.items() if lectures)
        raise BookError(f"The schedule has no lecture in week {week}. The weeks with one are: {taught}.")
    return weeks[week]
