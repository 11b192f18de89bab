"""Pairs of submissions that share much which almost nobody else in the class wrote.

A text is a set of phrases, each a run of tokens. Right answers to one question share many, so a phrase
counts only if it is rare in this class and was not handed out.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from .._files.errors import CourseError, notices
from .._files.pages import render, without_pictures
from .._marks.standing import standings
from .._master.cells import read_cells
from .._master.code import local_names
from .._run.submission import Submission
from .._store.assignment import Assignment

_LONGEST = 50_000  # characters of one student's code, or of their words
_CODE = re.compile(r"#.*|(?<=\.)\w+|\w+|\S")

Token = tuple[str, int, int]  # as compared, and where it starts and ends


def code_tokens(text: str) -> list[Token]:
    """Without comments or the names that the author chose, which are what a copier changes."""
    chosen = {name for cell in text.split("\f") for name in local_names(cell)}
    tokens = []
    for found in _CODE.finditer(text):
        if not found[0].startswith("#"):
            is_own = found[0] in chosen and text[found.start() - 1 : found.start()] != "."
            tokens.append(("name" if is_own else found[0].replace("'", '"'), *found.span()))
    return tokens


def word_tokens(text: str) -> list[Token]:
    """Without numbers, since each student has their own."""
    return [(found[0].casefold(), *found.span()) for found in re.finditer(r"[^\W\d_]+", text)]


@dataclass(frozen=True)
class Kind:
    name: str
    tokens: Callable[[str], list[Token]]
    length: int  # of a phrase
    fewest: int  # rare phrases in common, below which nothing is reported
    floor: float  # and likewise their share of the shorter text

    def phrases(self, text: str) -> list[tuple[str, int, int]]:
        tokens = self.tokens(text)
        runs = (tokens[start : start + self.length] for start in range(len(tokens) - self.length + 1))
        return [(" ".join(token[0] for token in run), run[0][1], run[-1][2]) for run in runs]


CODE = Kind("code", code_tokens, length=16, fewest=60, floor=0.3)
WORDS = Kind("words", word_tokens, length=5, fewest=15, floor=0.15)


@dataclass(frozen=True)
class Pair:
    """Each side is a student's text in pieces, with a flag on those that the other has too."""

    first: str
    second: str
    kind: str
    share: float
    usual: float
    sides: tuple[list[tuple[str, bool]], list[tuple[str, bool]]]


def alike(texts: dict[str, str], given: Sequence[str], kind: Kind) -> list[Pair]:
    """``texts`` are by student id, and ``given`` is what everyone was handed."""
    ids, handed = list(texts), {phrase for text in given for phrase, _, _ in kind.phrases(text)}
    found = [[each for each in kind.phrases(text) if each[0] not in handed] for text in texts.values()]
    if len(ids) < 2 or not any(found):
        return []
    counter = CountVectorizer(analyzer=lambda phrases: [phrase for phrase, _, _ in phrases], binary=True)
    holds = counter.fit_transform(found)
    is_rare = np.asarray(holds.sum(axis=0)).ravel() <= max(4, len(ids) // 30)
    common = (holds[:, is_rare] @ holds[:, is_rare].T).toarray()
    sizes = np.asarray(holds.sum(axis=1)).ravel()
    share = common / np.maximum(np.minimum.outer(sizes, sizes), 1)

    np.fill_diagonal(share, 0)
    usual = float(np.median(share.max(axis=1)))  # what a typical student shares with their nearest
    bar = max(kind.floor, min(3 * usual, 0.6))
    suspect = (share >= bar) & (common >= kind.fewest)

    # A text that goes round a large ring is no longer rare, so also look for likeness throughout.
    every = (holds @ holds.T).toarray()
    whole = every / np.maximum(np.maximum.outer(sizes, sizes), 1)
    ring = (whole >= 0.9) & (every >= 3 * kind.fewest) & (np.median(whole) < 0.5) & ~suspect
    share[ring] = whole[ring]

    pairs = []
    for i, j in np.argwhere(np.triu(suspect | ring, 1)):
        both = {phrase for phrase, _, _ in found[i]} & {phrase for phrase, _, _ in found[j]}
        rare = {phrase for phrase in both if ring[i, j] or is_rare[counter.vocabulary_[phrase]]}
        sides = _pieces(texts[ids[i]], found[i], rare), _pieces(texts[ids[j]], found[j], rare)
        pairs.append(Pair(ids[i], ids[j], kind.name, float(share[i, j]), usual, sides))
    return pairs


def _pieces(text: str, phrases: list[tuple[str, int, int]], shared: set[str]) -> list[tuple[str, bool]]:
    marked = np.zeros(len(text), dtype=bool)
    for phrase, start, end in phrases:
        marked[start:end] |= phrase in shared
    cuts = [0, *np.flatnonzero(np.diff(marked)) + 1, len(text)]
    return [(text[a:b].replace("\f", "\n"), bool(marked[a])) for a, b in pairwise(cuts)]


def similar_pairs(assignment: Assignment) -> list[Pair]:
    """The most alike first. A Moodle group is compared as one of its members."""
    frame = assignment.frame
    code, words = {}, {}
    for standing in standings(assignment):
        file, student = next(iter(standing.files), None), standing.student
        if file and not file.problem and file.team[:1] in ([], [student.key]):
            try:
                work = frame.work(Submission.read(assignment.read(file)))
            except CourseError as error:
                notices.warning(f"{student.id} was not compared: {error}")
                continue
            cells = [cell for group in work.values() for cell in group]
            code[student.id] = "\n\f".join(cell.source for cell in cells if cell.code)[:_LONGEST]
            prose = [cell.source for cell in cells if not cell.code]
            words[student.id] = without_pictures("\n\n".join(prose))[:_LONGEST]
    given = [cell.source for handout in frame.handouts for cell in read_cells(handout)]
    return sorted([*alike(code, given, CODE), *alike(words, given, WORDS)], key=lambda pair: -pair.share)


def as_page(assignment: Assignment, pairs: Sequence[Pair]) -> bytes:
    return render(Path(__file__).with_name("similar.html"), title=assignment.master.title, pairs=pairs)
