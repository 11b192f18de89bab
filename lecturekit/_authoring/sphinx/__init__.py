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
    decks,
    depths,
    equations,
    figures,
    front,
    launch,
    links,
    maths,
    paper,
    practice,
    reading,
    search,
    theme,
)

_READING = (contents, reading, api, boxes, citations, figures, links, maths)
_WRITING = (archive, decks, depths, equations, front, launch, paper, practice, search, theme)


def setup(app: Sphinx) -> ExtensionMetadata:
    for module in _READING + _WRITING:
        module.register(app)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
