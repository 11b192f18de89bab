"""What a question for practice, a quiz or an exam is made of.

A question is a function that draws its numbers from a generator and returns a :class:`Number`, a
:class:`Choice`, a :class:`Written` or several of them as :class:`Parts`. All text is Markdown, with maths in
dollar signs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from numpy.random import Generator

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["Choice", "Drawing", "Number", "Parts", "Question", "Written", "lecture", "require", "table"]


@dataclass(frozen=True)
class Drawing:
    """A figure that a question asks about.

    Parameters
    ----------
    draw : callable
        Draws a new figure and returns its axes.
    alt : str
        Enough to answer the question without seeing the figure.

    Examples
    --------
    >>> import lecturekit as lk
    >>> Drawing(lambda: lk.plots.axes().plot([0, 2])[0].axes, "A line from (0, 0) to (1, 2).").alt
    'A line from (0, 0) to (1, 2).'
    """

    draw: Callable[[], "Axes"]
    alt: str


@dataclass(frozen=True)
class Number:
    """A question whose answer is a number.

    Parameters
    ----------
    text : str
        The question. The number of decimals to give is added to it.
    answer : float
        The key.
    solution : str
        The working, in this draw's numbers.
    mistakes : mapping of str to float
        What to tell a student, and the answer that shows that they need to hear it. A draw in which one of
        these is close to the key is made again.
    digits : int, default 3
        The decimals asked for. An answer may be off by two in the last place, or by 0.5% if that is more.
        With 0, the answer is a whole number and must be exact.
    drawing : Drawing, optional
        A figure to show with the text.

    Examples
    --------
    >>> third = Number("What is $1/3$?", answer=1 / 3, solution="Divide.", mistakes={"Upside down.": 3})
    >>> third.key, third.tolerance
    ('0.333', 0.002)
    """

    text: str
    _: KW_ONLY
    answer: Any
    solution: str
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    digits: int = 3
    drawing: Drawing | None = None

    @property
    def tolerance(self) -> float:
        """How far from the key an answer may be."""
        return (
            max(2 * 10.0**-self.digits, round(0.005 * abs(float(self.answer)), self.digits))
            if self.digits
            else 0.0
        )

    @property
    def key(self) -> str:
        """The answer, to the decimals asked for."""
        return f"{round(float(self.answer), self.digits) + 0.0:.{self.digits}f}"


@dataclass(frozen=True)
class Choice:
    """A question with one right option. The options are shuffled for each draw.

    Parameters
    ----------
    text : str
        The question.
    right : str
        The right option.
    wrong : mapping of str to str
        Each wrong option, and why it is wrong.
    solution : str
        Why the right one is right.
    naive : sequence of str, optional
        Where the right option depends on the numbers, the options that tempting wrong methods give. A draw
        in which one of these is the right one is made again.
    drawing : Drawing, optional
        A figure to show with the text.

    Examples
    --------
    >>> wrong = {"Mean": "One case can move it."}
    >>> Choice("Which is robust?", right="Median", wrong=wrong, solution="It uses only ranks.").right
    'Median'
    """

    text: str
    _: KW_ONLY
    right: str
    wrong: Mapping[str, str]
    solution: str
    naive: Sequence[str] = ()
    drawing: Drawing | None = None


@dataclass(frozen=True)
class Written:
    """A question that asks for a derivation, a proof or a judgement, and is marked by a person.

    Parameters
    ----------
    text : str
        The question.
    solution : str
        A model answer.
    scheme : mapping of str to int
        Each thing that an answer must do, and its marks. The question is worth their sum.
    drawing : Drawing, optional
        A figure to show with the text.

    Examples
    --------
    >>> scheme = {"Says that the median uses only ranks.": 1, "Says that one case can move the mean.": 1}
    >>> Written("Why is the median robust?", solution="It uses only ranks.", scheme=scheme).marks
    2
    """

    text: str
    _: KW_ONLY
    solution: str
    scheme: Mapping[str, int]
    drawing: Drawing | None = None

    @property
    def marks(self) -> int:
        """The sum of the scheme."""
        return sum(self.scheme.values())


@dataclass(frozen=True)
class Parts:
    """A longer question, whose parts share one draw.

    Parameters
    ----------
    text : str
        What the parts share.
    parts : sequence of Number, Choice or Written
        The parts, in order.
    drawing : Drawing, optional
        A figure to show with the text.

    Examples
    --------
    >>> Parts("Take 2 and 4.", [Number("Their mean?", answer=3, solution="6/2", digits=0)]).parts[0].key
    '3'
    """

    text: str
    parts: Sequence[Number | Choice | Written]
    drawing: Drawing | None = None


Maker = Callable[[Generator], Number | Choice | Written | Parts]


@dataclass(frozen=True)
class Question:
    """A question's function with its place in the book. The decorator of :func:`lecture` makes one.

    Examples
    --------
    >>> Question(lambda rng: Number("1?", answer=1, solution="1."), "mine/week_1", "Means", 1).section
    'Means'
    """

    make: Maker
    lecture: str
    section: str
    level: int

    @property
    def name(self) -> str:
        """The lecture's file and the function's name."""
        return f"{self.lecture.rpartition('/')[2]}.{self.make.__name__}"


def lecture(name: str) -> Callable[..., Callable[[Maker], Question]]:
    """Give the decorator for one lecture's questions.

    Parameters
    ----------
    name : str
        The notebook's path below ``notebooks``, without its suffix.

    Returns
    -------
    callable
        Call it with the heading of the section that teaches the answer, and a ``level``: 1 for a warm-up, 2
        for a core question and 3 for a stretch.

    Examples
    --------
    >>> question = lecture("01_probability/01_random_data")
    >>> @question("Mean and variance", level=1)
    ... def coin(rng):
    ...     q = rng.integers(1, 10) / 10
    ...     return Number(f"A coin has mean {q}. Its variance?", answer=q * (1 - q), solution="q(1 - q)")
    >>> coin.name
    '01_random_data.coin'
    """

    def question(section: str, *, level: int) -> Callable[[Maker], Question]:
        if level not in (1, 2, 3):
            raise ValueError(f"level must be 1, 2 or 3; got {level!r}.")
        return lambda make: Question(make, name, section, level)

    return question


class Unsuitable(Exception):
    """These numbers make a poor question."""


def require(condition: Any) -> None:
    """Draw the question again unless ``condition`` holds, as when two options would tie.

    Examples
    --------
    >>> require(1 < 2)
    """
    if not condition:
        raise Unsuitable


def table(headings: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    """Write a Markdown table, set off by blank lines, with floats free of rounding noise.

    Examples
    --------
    >>> print(table(["x", "y"], [[1, 0.1 + 0.2]]).strip())
    | x | y |
    |---|---|
    | 1 | 0.3 |
    """

    def line(cells: Iterable[Any]) -> str:
        texts = (cell if isinstance(cell, str) else f"{cell + 0:g}".replace("-", "−") for cell in cells)
        return f"| {' | '.join(texts)} |"

    headings = list(headings)
    return "\n".join(["\n", line(headings), "|---" * len(headings) + "|", *map(line, rows), "\n"])
