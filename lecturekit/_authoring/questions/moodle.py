"""Moodle XML. Each question's variants share a category, from which a quiz draws one at random."""

from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ...questions import Number
from ..rendering import to_html
from .draws import Draw, Item


def export(title: str, families: dict[str, list[tuple[Draw, Item]]]) -> bytes:
    quiz = Element("quiz")
    for name, variants in families.items():
        category = SubElement(SubElement(quiz, "question", type="category"), "category")
        # A doubled slash is a slash in a name.
        SubElement(category, "text").text = "/".join(["$course$", title.replace("/", "//"), name])
        for number, (drawn, item) in enumerate(variants, start=1):
            _question(quiz, f"{name}, variant {number}", drawn, item)
    ElementTree.indent(quiz)
    return bytes(ElementTree.tostring(quiz, encoding="utf-8", xml_declaration=True))


def _question(quiz: Element, name: str, drawn: Draw, item: Item) -> None:
    asked = item.asked
    question = SubElement(quiz, "question", type="numerical" if isinstance(asked, Number) else "multichoice")
    SubElement(SubElement(question, "name"), "text").text = name
    text = _html(question, "questiontext", f"{drawn.opening}\n\n{item.text}")
    if drawn.drawing:
        png, width = drawn.png
        alt = escape(drawn.drawing.alt)
        picture = f'<p><img src="@@PLUGINFILE@@/figure.png" alt="{alt}" width="{width}"></p>'
        text[0].text = f"{text[0].text}{picture}"
        SubElement(text, "file", name="figure.png", path="/", encoding="base64").text = png
    _html(question, "generalfeedback", asked.solution)
    SubElement(question, "defaultgrade").text = str(item.marks)
    if isinstance(asked, Number):
        for value, why in [(asked.answer, None), *((value, why) for why, value in asked.mistakes.items())]:
            answer = SubElement(question, "answer", fraction="0" if why else "100")
            SubElement(answer, "text").text = f"{float(value):.10g}"
            SubElement(answer, "tolerance").text = f"{asked.tolerance or 1e-3 * bool(why):.10g}"
            _html(answer, "feedback", why or "")
        return
    for setting, value in {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}.items():
        SubElement(question, setting).text = value
    for option, why in item.options:
        _html(_html(question, "answer", option, fraction="0" if why else "100"), "feedback", why or "")


def _html(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, {"format": "html", **attributes})
    SubElement(element, "text").text = to_html(text)
    return element
