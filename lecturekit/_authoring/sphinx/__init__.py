"""A Sphinx extension that turns portable notebooks into the book's pages.

The notebooks use no MyST, so that they read well in any viewer. Their boxes, folds and figures become
ordinary docutils nodes here, which the HTML and LaTeX writers can both typeset.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import (
    api,
    archive,
    boxes,
    citations,
    contents,
    dates,
    decks,
    depths,
    equations,
    figures,
    footer,
    front,
    launch,
    lenient,
    links,
    maths,
    paper,
    practice,
    preview,
    reading,
    search,
    theme,
)

_READING = (contents, reading, api, boxes, citations, figures, lenient, links, maths)
_WRITING = (
    archive,
    dates,
    decks,
    depths,
    equations,
    footer,
    front,
    launch,
    paper,
    practice,
    preview,
    search,
    theme,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    for module in _READING + _WRITING:
        module.register(app)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
