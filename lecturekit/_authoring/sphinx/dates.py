"""The term's schedule on its page, and its calendar file."""

from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .. import markdown, schedule, standalone
from ..templating import render
from .contents import edition_of


class Schedule(SphinxDirective):
    """``{schedule}`` shows the dates of ``term.yml``, a week at a time."""

    def run(self) -> list[nodes.Node]:
        edition = edition_of(self.env.app)
        if not (weeks := schedule.weeks(edition)):
            return [nodes.paragraph("", "No dates have been set.")]
        html = render(
            "schedule.html",
            edition=edition,
            weeks=weeks,
            calendar=schedule.CALENDAR,
            address=partial(markdown.relative, page=self.env.docname),
            download=partial(standalone.address, edition),
        )
        return [nodes.raw("", html, format="html")]


def _write_calendar(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html" and schedule.events(edition := edition_of(app)):
        Path(app.outdir, schedule.CALENDAR).write_bytes(schedule.calendar(edition))


def register(app: Sphinx) -> None:
    app.add_directive("schedule", Schedule)
    app.connect("build-finished", _write_calendar)
