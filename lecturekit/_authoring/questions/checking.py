"""What can be checked in any question without knowing its answer."""

import re
from collections.abc import Iterator

from ...questions import Choice, Question, Written
from .. import markdown
from ..edition import Edition
from ..errors import BookError
from .draws import Draw, Item, draw

_DRAWS = 20


def complaints(edition: Edition, question: Question, draws: int = _DRAWS) -> list[str]:
    found: list[str] = []
    anchors = edition.entries[f"notebooks/{question.lecture}.ipynb"].lecture.anchors
    if markdown.anchor_of(question.section) not in anchors:
        found.append(f"its lecture has no section “{question.section}”.")
    try:
        for index in range(draws):
            drawn = draw(question, "check", index)
            found += _faults(drawn)
            if index == 0 and drawn.identity != draw(question, "check", index).identity:
                found.append("the same seed gives different draws. Use only the generator that it is given.")
            if index == 0 and drawn.drawing:
                _ = drawn.png
    except BookError as error:
        return [str(error)]
    return [f"The question {question.name}: {fault}" for fault in dict.fromkeys(found)]


def texts(drawn: Draw) -> Iterator[str]:
    yield drawn.opening
    for item in drawn.items:
        yield from (item.text, item.asked.solution, *(why for _, why in item.mistakes))
        yield from (option for option, _ in item.options)
        yield from item.asked.scheme if isinstance(item.asked, Written) else ()


def _faults(drawn: Draw) -> Iterator[str]:
    for text in texts(drawn):
        if re.search(r"\d\.\d{9}|\bnp\.\w+\(|\bnan\b|array\(", text):
            yield "it prints rounding noise or a raw Python value. Format each number."
        if text.replace(r"\$", "").count("$") % 2:
            yield "a formula's dollar signs do not pair up."
        if re.search(r"[\x00-\x09\x0b-\x1f]", text):
            yield r"a TeX command such as \frac has become a control character. Use a raw string."
    for item in drawn.items:
        if not (item.text and item.asked.solution.strip()):
            yield "it needs a text and a solution."
        if isinstance(item.asked, Choice):
            yield from _option_faults(item, item.asked)
        if drawn.opening and item.asked.drawing:
            yield "a drawing belongs to the whole question, and not to a part."


def _option_faults(item: Item, choice: Choice) -> Iterator[str]:
    if len(choice.right) > 1.2 * max(map(len, choice.wrong)) + 8:
        yield "the right option is much the longest, which gives it away."
    if any(
        re.search(r"(?i)of the above|\b(?:option|answer) \(?[a-d]\b(?! \w)", option)
        for option, _ in item.options
    ):
        yield "an option refers to the others by position, but they are shuffled."
