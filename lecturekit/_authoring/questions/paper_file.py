"""An exam paper as the small file that its examiner edits. The file names questions, and holds no answers."""

import hashlib
import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from ...questions import Question, Written
from .. import plain_yaml
from ..errors import BookError
from .draws import Draw, Item, draw

SUFFIX = ".paper.yml"
MOST_VERSIONS = 26
RULES = (
    "Answer every question. You may use a calculator. Where there are options, exactly one is right. "
    "Elsewhere show your working, which can earn marks when the answer is wrong."
)
_STAMPED_DRAWS = 20


@dataclass(frozen=True)
class Slot:
    question: Question
    marks: list[int]  # of each part
    is_stamped: bool = True

    def marked(self, drawn: Draw) -> Draw:
        items = [replace(item, marks=n) for item, n in zip(drawn.items, self.marks, strict=True)]
        return replace(drawn, items=items)


@dataclass(frozen=True)
class Paper:
    title: str
    minutes: int
    versions: int
    slots: list[Slot]
    date: str = ""
    instructions: str = RULES
    room: int = 13  # millimetres for each mark

    @property
    def marks(self) -> int:
        return sum(sum(slot.marks) for slot in self.slots)


def slot(drawn: Draw) -> Slot:
    return Slot(drawn.question, [item.marks for item in drawn.items])


def stamp(question: Question) -> str:
    """Changes with what a question asks and what earns marks, but not with its worked solution."""

    def asked(item: Item) -> tuple[object, ...]:
        scheme = list(item.asked.scheme.items()) if isinstance(item.asked, Written) else None
        return item.text, [option for option, _ in item.options], item.key, scheme

    draws = (draw(question, "stamp", index) for index in range(_STAMPED_DRAWS))
    seen = [(d.opening, d.drawing and d.drawing.alt, list(map(asked, d.items))) for d in draws]
    return hashlib.sha256(ascii(seen).encode()).hexdigest()[:6]


def line(slot: Slot) -> str:
    marks = slot.marks if len(slot.marks) > 1 else slot.marks[0]
    return f"  - {{id: {slot.question.name}, marks: {marks}, stamp: {stamp(slot.question)}}}"


def read(path: Path, bank: list[Question]) -> Paper:
    try:
        return _paper(yaml.load(path.read_bytes(), plain_yaml.Loader) or {}, {q.name: q for q in bank})
    except yaml.YAMLError as error:
        raise plain_yaml.invalid(str(path), error) from None
    except BookError as error:
        raise BookError(f"{path}: {error}") from None


def _paper(stored: Any, bank: dict[str, Question]) -> Paper:
    names = ("title", "date", "minutes", "versions", "instructions", "room", "questions")
    top = plain_yaml.fields(stored, *names)
    slots, faults = [], []
    for place, entry in enumerate(plain_yaml.items(top["questions"]), start=1):
        try:
            slots.append(_slot({"id": entry} if isinstance(entry, str) else entry, bank))
        except BookError as error:
            faults.append(f"question {place}: {error}")
    asked = [slot.question.name for slot in slots]
    faults += [f"{name} is asked twice." for name in dict.fromkeys(asked) if asked.count(name) > 1]
    if faults or not slots:
        raise BookError("\n".join(faults) or "it has no questions.")
    if not (title := plain_yaml.text(top["title"])):
        raise BookError("it needs a title.")
    return Paper(
        title,
        _whole(top["minutes"], "minutes", 1, 600),
        _whole(top["versions"] or "1", "versions", 1, MOST_VERSIONS),
        slots,
        plain_yaml.text(top["date"]),
        plain_yaml.text(top["instructions"]),
        _whole(top["room"] or str(Paper.room), "room", 0, 30),
    )


def _slot(stored: Any, bank: dict[str, Question]) -> Slot:
    entry = plain_yaml.fields(stored, "id", "marks", "stamp")
    if (name := plain_yaml.text(entry["id"])) not in bank:
        near = "".join(f" Did you mean {other}?" for other in get_close_matches(name, bank, 1, 0.85))
        raise BookError(f"there is no question “{name}”.{near or ' If it is your own, add --questions.'}")
    question, given = bank[name], plain_yaml.text(entry["stamp"])
    usual = slot(draw(question, "stamp")).marks
    if given and given != (now := stamp(question)):
        raise BookError(f"{name} has changed since it was chosen. To ask it as it now is, write stamp: {now}")
    marks = [_whole(mark, "marks", 1, 100) for mark in plain_yaml.items(entry["marks"])] or usual
    if len(marks) != len(usual):
        raise BookError(f"{name} needs marks for each of its parts, such as {usual}.")
    return Slot(question, marks, bool(given))


def _whole(stored: Any, name: str, least: int, most: int) -> int:
    if not re.fullmatch(r"\d{1,3}", text := plain_yaml.text(stored)) or not least <= int(text) <= most:
        raise BookError(f"{name} must be a whole number from {least} to {most}; got “{text}”.")
    return int(text)
