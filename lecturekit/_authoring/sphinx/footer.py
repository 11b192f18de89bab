"""The foot of each page credits the original, and offers a way to report an error."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .. import origin
from ..templating import render
from .contents import edition_of


def _extend(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    edition, report = edition_of(app), None
    if (repository := origin.repository(edition)) and not repository.is_private:
        where = f"{origin.site(edition)}{pagename}.html ({origin.citation()['note'].lower()})"
        body = f"Page: {where}\n\nWhat it says:\n\nWhat it should say:\n"
        report = repository.new_issue(f"An error in {pagename.rpartition('/')[2]}", body)
    added = render("footer.html", credit=origin.credit(edition), report=report)
    context["theme_extra_footer"] = f"{context.get('theme_extra_footer') or ''}{added}"


def register(app: Sphinx) -> None:
    app.connect("html-page-context", _extend)
