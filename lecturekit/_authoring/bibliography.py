"""A citation is a plain link to ``bibliography.md#key``, and the key is in any ``book/references/*.bib``."""

import re
from pathlib import Path
from typing import Any

from . import markdown
from .edition import Edition, read_text
from .errors import BookError

PAGE = "book/bibliography.md"


def files(root: Path) -> list[Path]:
    return sorted((root / "book" / "references").glob("*.bib"))


def defined(root: Path) -> list[str]:
    """Every key of every file, repeats included."""
    return [key for file in files(root) for key in re.findall(r"(?m)^@\w+\{\s*([^,\s]+),", read_text(file))]


def cited(edition: Edition) -> list[str]:
    """The defined keys that the edition's pages cite."""
    keys: set[str] = set()
    for page in edition.pages:
        text = edition.text_of(page)
        keys |= {link.anchor for link in markdown.links(text) if link.target(page) == PAGE}
        keys |= {
            key.strip() for keys in re.findall(r"\{cite[:\w]*\}`(.*?)`", text) for key in keys.split(",")
        }
    return sorted(keys.intersection(defined(edition.root)))


def style() -> Any:
    """Surnames first, and titles as they were typed: the plain style would print "bayes"."""
    from pybtex.style.formatting.plain import Style
    from pybtex.style.template import field, sentence

    class BookStyle(Style):  # type: ignore[misc]
        default_name_style = "lastfirst"

        def format_title(self, e: Any, which_field: str, as_sentence: bool = True) -> Any:
            return sentence[field(which_field)] if as_sentence else field(which_field)

    return BookStyle


def as_markdown(edition: Edition) -> str:
    """The cited works, each behind an anchor that JupyterLab and GitHub can find."""
    from pybtex.backends.markdown import Backend
    from pybtex.database import parse_string
    from pybtex.exceptions import PybtexError

    try:
        data = parse_string("\n".join(map(read_text, files(edition.root))), "bibtex")
        entries = list(style()().format_entries([data.entries[key] for key in cited(edition)]))
    except PybtexError as error:
        raise BookError(f"An entry in book/references needs mending: {error}.") from None
    # The backend escapes every full stop and bracket, which would make the file unreadable as text.
    lines = (
        (entry.key, re.sub(r"\\([.()\-+!#])", r"\1", " ".join(entry.text.render(Backend()).split())))
        for entry in entries
    )
    return "\n\n".join(f'<a id="{key}"></a>{line}' for key, line in lines)
