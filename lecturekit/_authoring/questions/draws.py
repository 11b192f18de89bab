"""Draw a question's numbers from a seed, so that no known mistake can pass for the key."""

import hashlib
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from ...questions import Choice, Drawing, Number, Parts, Question, Unsuitable, Written
from ..errors import BookError

SITE_SEED, ON_THE_SITE = "practice", 8
_TRIES, _TRIES_NOT_TO_COPY = 1000, 20


@dataclass(frozen=True)
class Item:
    """One thing to answer. A choice has its options in the order shown, each with why it is wrong."""

    asked: Number | Choice | Written
    options: list[tuple[str, str | None]]
    marks: int

    @property
    def text(self) -> str:
        if not isinstance(self.asked, Number) or not self.asked.digits:
            return self.asked.text.strip()
        places = f"{self.asked.digits} decimal place{'s' * (self.asked.digits > 1)}"
        gap = "\n\n" if self.asked.text.strip().endswith(("|", "$$")) else " "
        return f"{self.asked.text.strip()}{gap}Give {places}."

    @property
    def key(self) -> str:
        if isinstance(self.asked, Number):
            return self.asked.key
        if isinstance(self.asked, Written):
            return ""
        return f"{'ABCDEFGH'[self.options.index((self.asked.right, None))]}. {self.asked.right}"

    @property
    def mistakes(self) -> list[tuple[str, str]]:
        """Each known wrong answer, as it would be written, and its explanation."""
        if isinstance(self.asked, Choice):
            return [(letter, why) for letter, (_, why) in zip("ABCDEFGH", self.options, strict=False) if why]
        if isinstance(self.asked, Written):
            return []
        digits = self.asked.digits
        written = ((float(value), why) for why, value in self.asked.mistakes.items())
        return [(f"{value:.{digits or 3 * (not value.is_integer())}f}", why) for value, why in written]


@dataclass(frozen=True)
class Draw:
    question: Question
    opening: str  # what the parts of a longer question share
    items: list[Item]
    drawing: Drawing | None

    @property
    def marks(self) -> int:
        return sum(item.marks for item in self.items)

    @property
    def is_written(self) -> bool:
        """Whether it takes a person to mark some of it."""
        return any(isinstance(item.asked, Written) for item in self.items)

    @property
    def identity(self) -> tuple[object, ...]:
        """What makes it a different problem. The order of the options does not."""
        asked = tuple((item.text, frozenset(option for option, _ in item.options)) for item in self.items)
        return self.opening, asked, self.drawing and self.drawing.alt

    @cached_property
    def png(self) -> tuple[str, int]:
        """The drawing in base64, and its width in CSS pixels."""
        import matplotlib as mpl

        from ...plots import _display, use_style

        assert self.drawing is not None
        with mpl.rc_context():
            use_style()
            try:
                frame = _display.render(self.drawing.draw(), dpi=170)
            except Exception as error:
                raise _failure(self.question, error) from error
        return frame.png, frame.width


def generator(*words: object) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr(words).encode()).digest()))


def draw(question: Question, seed: str, index: int = 0) -> Draw:
    """As few keys as possible can be copied from its text. Some questions do ask for one to be read off."""
    rng = generator(seed, question.name, index)
    tried = [_draw(question, rng)]
    while _keys_stated(tried[-1]) and len(tried) < _TRIES_NOT_TO_COPY:
        tried.append(_draw(question, rng))
    return min(tried, key=_keys_stated)


def _draw(question: Question, rng: np.random.Generator) -> Draw:
    for _ in range(_TRIES):
        try:
            with np.errstate(all="ignore"):
                made = question.make(rng)
            if not isinstance(made, Number | Choice | Written | Parts):
                raise TypeError("it must return a Number, a Choice, a Written or Parts")
            if isinstance(made, Parts):
                level = min(question.level, 2)
                return Draw(
                    question,
                    made.text.strip(),
                    [_item(part, level, rng) for part in made.parts],
                    made.drawing,
                )
            return Draw(question, "", [_item(made, question.level, rng)], made.drawing)
        except Unsuitable:
            continue
        except Exception as error:
            raise _failure(question, error) from error
    raise BookError(
        f"The question {question.name} gave no usable draw in {_TRIES} tries. A requirement always fails, "
        "a mistake is always close to the key or to another, or two options are the same."
    )


def _keys_stated(drawn: Draw) -> int:
    """How many keys a number in the question would pass for, as when a posterior equals its prior."""
    stated = " ".join([drawn.opening, *(item.asked.text for item in drawn.items)]).replace("−", "-")
    found = re.findall(r"(?<![\w^.])(?<![_^]\{)(-?\d+(?:\.\d+)?)(%?)", stated)
    values = [float(number) / (100 if percent else 1) for number, percent in found]
    keyed = (item.asked for item in drawn.items if isinstance(item.asked, Number) and item.asked.digits)
    return sum(
        any(abs(value - asked.answer) <= asked.tolerance + 1e-9 for value in values) for asked in keyed
    )


def different(
    question: Question, seed: str, count: int, avoid: frozenset[object] = frozenset()
) -> list[Draw]:
    """Up to `count` different draws. Those to `avoid` are used only if the question has no others."""

    def fresh() -> Iterator[Draw]:
        seen, repeats = set(avoid), 0
        for index in range(_TRIES + 20 * count):
            drawn = draw(question, seed, index)
            repeats = repeats + 1 if drawn.identity in seen else 0
            if not repeats:
                seen.add(drawn.identity)
                yield drawn
            elif repeats == 25:
                return

    return list(islice(fresh(), count)) or (different(question, seed, count) if avoid else [])


def on_the_site(question: Question) -> list[Draw]:
    return different(question, SITE_SEED, ON_THE_SITE)


def _item(asked: Number | Choice | Written, level: int, rng: np.random.Generator) -> Item:
    if isinstance(asked, Written):
        marks = asked.scheme.values()
        if not (marks and _all_said(asked.scheme) and all(type(n) is int and n > 0 for n in marks)):
            raise ValueError("its scheme must give each point a whole number of marks.")
        return Item(asked, [], asked.marks)
    if isinstance(asked, Choice):
        if asked.right in (*asked.wrong, *asked.naive):
            raise Unsuitable
        if not 1 <= len(asked.wrong) <= 7 or not _all_said(asked.wrong.values()):
            raise ValueError("it needs from two to eight options, and an explanation for each wrong one.")
        options = [(asked.right, None), *asked.wrong.items()]
        return Item(asked, [options[index] for index in rng.permutation(len(options))], level)
    if not _all_said(asked.mistakes):
        raise ValueError("it needs an explanation for each mistake.")
    answer = float(asked.answer)
    if not math.isfinite(answer) or (not asked.digits and abs(answer - round(answer)) > 1e-9):
        raise ValueError(f"its answer is {answer}, with digits={asked.digits}")
    values = np.sort([answer, *map(float, asked.mistakes.values())])
    if (
        not np.isfinite(values).all()
        or (np.diff(values) <= max(2.5 * asked.tolerance, 1e-3 * (not asked.digits))).any()
    ):
        raise Unsuitable
    return Item(asked, [], level + 1)


def _all_said(explanations: Iterable[str]) -> bool:
    """The exports know the right answer as the one with no explanation of why it is wrong."""
    return all(why and why.strip() for why in explanations)


def _failure(question: Question, error: Exception) -> BookError:
    return BookError(f"The question {question.name} failed: {type(error).__name__}: {error}")
