"""The rules for slide text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

from .. import markdown
from ..edition import Edition, Entry
from ..errors import BookError
from ..figure import Figure
from ..slides.deck import Slide, authored, without_hidden_parts

_LONG, _SHORT, _MOST_WORDS = 75, 50, 40


def parts_exist(edition: Edition, entry: Entry) -> Iterator[str]:
    try:
        authored(without_hidden_parts(entry.for_staff, entry.whole))
    except BookError as error:
        yield str(error)


def fills_a_class(edition: Edition, entry: Entry) -> Iterator[str]:
    slides: list[Slide] = []
    with suppress(BookError):
        slides = authored(entry.lecture)
    if not slides:
        return
    for earlier, slide in zip([None, *slides], slides, strict=False):
        if not (slide.notes and slide.minutes):
            yield f"The slide “{slide.title}” needs a time, as in [3 min], and @notes."
        movable = any(isinstance(part, Figure) and (part.is_slider or part.live) for part in slide.parts)
        if movable and "?" not in slide.text + (earlier.text if earlier else ""):
            yield f"The slide “{slide.title}” needs a question on it or before it, for the room to guess."
    full = sum(slide.minutes or 0 for slide in slides)
    short = sum(slide.minutes or 0 for slide in slides if not slide.skip)
    if not (_LONG - 3 <= full <= _LONG and _SHORT - 3 <= short <= _SHORT):
        yield f"The slides take {full:g} minutes, and {short:g} with the skips. Fill {_LONG} and {_SHORT}."
    words = median(len(re.findall(r"\w[\w'-]*", markdown.plain_words(slide.text))) for slide in slides)
    if words >= _MOST_WORDS:
        yield f"The median slide has {words:g} words. Keep it under {_MOST_WORDS}."
