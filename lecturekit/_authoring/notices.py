"""What an edition's owner should hear before a build or a check."""

from collections.abc import Iterator
from pathlib import Path

from . import markdown, numbering, origin, schedule
from .edition import Edition
from .errors import BookError
from .update import record


def refuse_half_updated(root: Path) -> None:
    if (stored := record.stored(root)) and stored.pending:
        raise BookError(
            "an update of this edition was interrupted. Run `lecturekit update` again to finish it."
        )


def about(edition: Edition) -> Iterator[str]:
    for entry in edition.entries.values():
        if notice := numbering.notice_for(edition, entry):
            yield f"Notice in {entry}: {markdown.rewrite(notice, lambda link: link.text)}"
    if edition.term.meetings and not any("{schedule}" in edition.text_of(page) for page in edition.pages):
        yield f"Notice: no page shows the term's dates. List {schedule.PAGE}, as in the guide to a term."
    repository = origin.repository(edition)
    if edition.withholds:
        yield f"Solutions are withheld as on {edition.today}. `lecturekit term` lists them."
    if edition.withholds and repository and not repository.is_private:
        yield f"Notice: anyone who can see {repository.name} on GitHub can read them in its notebooks."
