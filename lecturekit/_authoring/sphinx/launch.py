"""Colab and Binder buttons, which exist once a public repository is known.

Both open notebooks only from a repository, so they take the site's copies from the branch that holds it.
"""

from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx

from .. import origin, standalone
from .contents import edition_of

_READERS_FOLDER = "my-notebooks"  # written by .binder/postBuild


def _add_buttons(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    edition = edition_of(app)
    repository = origin.repository(edition)
    if not repository or repository.is_private or f"{pagename}.ipynb" not in edition.entries:
        return
    name, notebook = repository.name, quote(f"{pagename}.ipynb")
    branch, folder = origin.SITE_BRANCH, standalone.SOURCES
    addresses = {
        "Colab": f"https://colab.research.google.com/github/{name}/blob/{branch}/{folder}/{notebook}"
    }
    # A clone gives Binder the exact libraries, but also every solution.
    if (edition.root / ".binder").is_dir() and not edition.withholds:
        branch, folder = repository.branch, _READERS_FOLDER
    addresses["Binder"] = f"https://mybinder.org/v2/gh/{name}/{branch}?urlpath=lab/tree/{folder}/{notebook}"
    buttons = [
        {"type": "link", "text": host, "tooltip": f"Open in {host}", "icon": "fas fa-play", "url": url}
        for host, url in addresses.items()
    ]
    group = {
        "type": "group",
        "tooltip": "Run this lecture",
        "icon": "fas fa-rocket",
        "label": "launch-buttons",
    }
    context["header_buttons"].insert(0, {**group, "buttons": buttons})


def register(app: Sphinx) -> None:
    app.connect("html-page-context", _add_buttons, priority=800)
