"""A comment is a line of text. One that ends in a cost, as in "No units. (-1)", takes that off the mark.

So a mark's comments read the same in a page, a spreadsheet and the feedback. marking.js has the same rules.
"""

import re
from collections.abc import Mapping

_COST = re.compile(r"\s*\([-\u2212\u2013]\s*([0-9]+(?:[.,][0-9]+)?)\)\.?$")
_ITEM = re.compile(r"(?m)^[-*+][^\S\n]+(\S.*?)[^\S\n]*$")


def lines(comment: str) -> list[str]:
    return [line.strip() for line in comment.split("\n") if line.strip()]


def cost(comment: str) -> float:
    found = filter(None, map(_COST.search, lines(comment)))
    return round(sum(float(each[1].replace(",", ".")) for each in found), 2)


def changed(line: str, text: str | None, points: float | None) -> str:
    """``line`` with another wording, another cost, or both."""
    points = cost(text or "") or cost(line) if points is None else points
    wording = _COST.sub("", " ".join((text or line).split()))
    return f"{wording} (-{points:g})" if points else wording


def ceiling(comment: str, maximum: float) -> float:
    return max(0.0, round(maximum - cost(comment), 2))


def revised(
    points: float | None, comment: str, maximum: float, edits: Mapping[str, str]
) -> tuple[float | None, str]:
    """A mark and its comments after ``edits``, which give the present form of each line that was changed."""
    if edits.keys().isdisjoint(lines(comment)):
        return points, comment
    now = "\n".join(dict.fromkeys(edits.get(line, line) for line in lines(comment)))
    if points is None:
        return None, now
    if points == ceiling(comment, maximum):  # which may have been held at zero
        return ceiling(now, maximum), now
    return min(max(0.0, round(points + cost(comment) - cost(now), 2)), maximum), now


def offered(notes: str) -> list[str]:
    """The first comments: those items of a list in the marking notes that have a cost."""
    return [" ".join(item.split()) for item in _ITEM.findall(notes) if cost(item)]


def without_offered(notes: str) -> str:
    return _ITEM.sub(lambda item: "" if cost(item[1]) else item[0], notes).strip()
