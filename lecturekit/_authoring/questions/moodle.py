"""Moodle XML. Each question's variants share a category, from which a quiz draws one at random."""

import re
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ...questions import Number
from ..rendering import to_html, to_inline_html
from .draws import Draw, Item

# Moodle's themes leave a bare table unpadded, so that its numbers run together.
_CELL = '<{} style="border:1px solid #999;padding:0.3em 0.8em;text-align:center">'
# Moodle decodes a gap's entities once, and then takes a backslash before } or # for an escape.
_IN_A_GAP = str.maketrans({"&": "&amp;", "}": "&#125;", "~": "&#126;", "#": "&#35;"})
_LONGEST_ID = 100


def export(title: str, families: dict[str, list[Draw]]) -> bytes:
    quiz = Element("quiz")
    is_random = any(len(variants) > 1 for variants in families.values())
    top = ["$course$", title.replace("/", "//")]  # a doubled slash is a slash in a name
    for name, variants in families.items():
        category = SubElement(SubElement(quiz, "question", type="category"), "category")
        SubElement(category, "text").text = "/".join([*top, name] if is_random else top)
        for number, drawn in enumerate(variants, start=1):
            question = SubElement(quiz, "question")
            SubElement(SubElement(question, "name"), "text").text = f"{name}, variant {number}"
            (_in_parts if drawn.opening else _single)(question, drawn)
            SubElement(question, "idnumber").text = f"{drawn.question.name}.{number}"[-_LONGEST_ID:]
            SubElement(SubElement(SubElement(question, "tags"), "tag"), "text").text = f"variant {number}"
    ElementTree.indent(quiz)
    return bytes(ElementTree.tostring(quiz, encoding="utf-8", xml_declaration=True))


def steps(families: dict[str, list[Draw]]) -> str:
    """Moodle imports questions and never a quiz, so a few steps are left."""
    start = "Import it as Moodle XML in a new quiz's Question bank. Then, under Questions > Add,"
    if all(len(variants) == 1 for variants in families.values()):
        return f"{start} choose “from question bank”, select the whole category, and add it."
    return (
        f"{start} add a random question from each subcategory. For one set of numbers in a single step, "
        "choose “from question bank”, include subcategories, filter by the tag “variant 1”, and select all."
    )


def _single(question: Element, drawn: Draw) -> None:
    (item,) = drawn.items
    question.set("type", "multichoice" if item.options else "numerical")
    _ask(question, drawn, _shown(item.text))
    _html(question, "generalfeedback", _shown(item.asked.solution))
    SubElement(question, "defaultgrade").text = str(item.marks)
    if isinstance(item.asked, Number):
        for value, tolerance, why in _numbers(item.asked):
            answer = SubElement(question, "answer", fraction="0" if why else "100")
            SubElement(answer, "text").text = value
            SubElement(answer, "tolerance").text = tolerance
            _html(answer, "feedback", _shown(why))
        return
    for setting, value in {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}.items():
        SubElement(question, setting).text = value
    for option, reason in item.options:
        answer = _html(question, "answer", _shown(option), fraction="0" if reason else "100")
        _html(answer, "feedback", _shown(reason or ""))


def _in_parts(question: Element, drawn: Draw) -> None:
    """A cloze question has a gap for each part, so that all the parts share one draw."""
    question.set("type", "cloze")
    parts = [(f"<h5>Part {place}</h5>", item) for place, item in enumerate(drawn.items, start=1)]
    gaps = "".join(f"{label}{_shown(item.text)}<div>{_gap(item)}</div>" for label, item in parts)
    _ask(question, drawn, _shown(drawn.opening), gaps)
    _html(question, "generalfeedback", "".join(label + _shown(item.asked.solution) for label, item in parts))


def _gap(item: Item) -> str:
    def words(text: str) -> str:
        return re.sub(r"\\(?=[}#])", r"\\\\", to_inline_html(text)).translate(_IN_A_GAP)

    if isinstance(item.asked, Number):
        kind, answers = (
            "NUMERICAL",
            [(f"{value}:{margin}", why) for value, margin, why in _numbers(item.asked)],
        )
    else:
        kind, answers = "MULTICHOICE_VS", [(words(option), why or "") for option, why in item.options]
    listed = "~".join(f"%0%{answer}#{words(why)}" if why else f"={answer}" for answer, why in answers)
    return f"{{{item.marks}:{kind}:{listed}}}"


def _numbers(asked: Number) -> list[tuple[str, str, str]]:
    """Each answer that Moodle knows, its tolerance and why it is wrong. Students see the key as written."""
    margin = f"{asked.tolerance or 1e-3:.10g}"
    mistakes = [(f"{float(value):.10g}", margin, why) for why, value in asked.mistakes.items()]
    return [(asked.key, f"{asked.tolerance:.10g}", ""), *mistakes]


def _ask(question: Element, drawn: Draw, before: str, after: str = "") -> None:
    if not drawn.drawing:
        _html(question, "questiontext", before + after)
        return
    png, width = drawn.png
    picture = (
        f'<p><img src="@@PLUGINFILE@@/figure.png" alt="{escape(drawn.drawing.alt)}" width="{width}"></p>'
    )
    text = _html(question, "questiontext", before + picture + after)
    SubElement(text, "file", name="figure.png", path="/", encoding="base64").text = png


def _shown(text: str) -> str:
    html = to_html(text).replace("<table>", '<table style="border-collapse:collapse;margin-bottom:1em">')
    return re.sub(r"<(t[dh])\b[^>]*>", lambda cell: _CELL.format(cell[1]), html)


def _html(parent: Element, tag: str, html: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, {"format": "html", **attributes})
    SubElement(element, "text").text = html
    return element
