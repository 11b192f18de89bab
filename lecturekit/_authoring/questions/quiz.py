"""What `lecturekit quiz` does. Each verb returns what to say, and writes nothing until all of it is ready."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from textwrap import shorten

from ...questions import Question
from .. import disk
from ..edition import Edition
from ..errors import BookError
from ..lecture import LEVELS, SECOND_READING
from ..templating import render
from . import MINUTES, VARIANTS, VERSIONS, choosing, loading, paper_file, papers
from .choosing import MINUTES_A_MARK, Scope, entry_of
from .paper_file import MOST_VERSIONS, Paper

_SHORTEST, _LONGEST = 10, 300
_SUFFIXES = {"canvas": ".zip", "moodle": ".xml", "pdf": ".pdf", "paper": paper_file.SUFFIX}
_PRIVATE, _FRESH, _SEEN = "private", "public, with new numbers", "as on the site"


@dataclass(frozen=True)
class Request:
    """What to draw from the bank. None stands for the format's usual value."""

    scope: Scope = field(default_factory=Scope)
    variants: int | None = None
    minutes: int | None = None
    allow_seen: bool = False

    def __post_init__(self) -> None:
        if self.variants is not None and not 1 <= self.variants <= MOST_VERSIONS:
            raise BookError(f"--variants must be from 1 to {MOST_VERSIONS}; got {self.variants}.")
        if self.minutes is not None and not _SHORTEST <= self.minutes <= _LONGEST:
            raise BookError(f"--minutes must be from {_SHORTEST} to {_LONGEST}; got {self.minutes}.")


def listing(edition: Edition, bank: list[Question], scope: Scope) -> list[str]:
    """Two lines for each question, which can be pasted into a paper's file."""
    lines = []
    for question, drawn in choosing.samples(scope.questions(edition, bank)).items():
        lines += [_description(edition, question), paper_file.line(paper_file.slot(drawn))]
    return lines


def write(
    edition: Edition,
    bank: list[Question],
    output: Path,
    request: Request,
    *,
    format: str,
    seed: str,
    force: bool = False,
) -> list[str]:
    if not seed.strip():
        raise BookError("--seed must be some text that your students cannot guess.")
    if output.is_dir() or not output.parent.is_dir():
        raise BookError(f"{output} must name a file in a folder that exists.")
    name = output.name.removesuffix(_SUFFIXES[format]).removesuffix(paper_file.SUFFIX)
    target = output.with_name(name + _SUFFIXES[format])
    if format in ("canvas", "moodle"):
        return _for_an_lms(edition, bank, target, request, format, seed, force)
    file, seed = output.with_name(name + paper_file.SUFFIX), seed_for(seed, "pdf", name, [])
    if format == "paper":
        disk.refuse_to_replace([file], force=force)
        paper, notes = propose(edition, bank, request, seed, name)
        lines = (f"{_description(edition, slot.question)}\n{paper_file.line(slot)}" for slot in paper.slots)
        title = json.dumps(paper.title, ensure_ascii=False)
        text = render("paper.yml", paper=paper, name=file.name, title=title, questions="\n".join(lines))
        disk.write_all({file: f"{text}\n".encode()})
        return [f"Proposed {_size(paper)} in {file}. Edit it, and then use --format pdf.", *notes]
    if file.is_file():
        if request != Request():
            raise BookError(f"{file} says what this paper asks. Edit it, and give no options that choose.")
        paper, notes = paper_file.read(file, bank), []
    elif output.suffix in (".yml", ".yaml"):
        raise BookError(f"There is no {file.name if output == file else f'*{paper_file.SUFFIX}'} to typeset.")
    else:
        paper, notes = propose(edition, bank, request, seed, name)
    return [_typeset(edition, paper, target, seed, force), *notes, *_doubts(edition, bank, paper)]


def seed_for(secret: str, format: str, name: str, topics: list[int | str]) -> str:
    """One secret serves a whole course, so each use of it must draw numbers of its own."""
    return repr((secret, format, name, topics))


def propose(
    edition: Edition, bank: list[Question], request: Request, seed: str, name: str
) -> tuple[Paper, list[str]]:
    """A paper, and notice of each private question that it leaves out."""
    minutes, offered = request.minutes or MINUTES, request.scope.questions(edition, bank)
    drawn = choosing.samples([q for q in offered if request.allow_seen or _origin(edition, q) != _SEEN])
    if (available := MINUTES_A_MARK * sum(one.marks for one in drawn.values())) < minutes - 1:
        seen = ", or --allow-seen for those that are word for word on the site" * (len(drawn) < len(offered))
        raise BookError(
            f"These questions fill only {int(available)} minutes, not {minutes}. "
            f"Shorten the paper, or add lectures or questions{seen}."
        )
    private = [question for question in bank if question not in loading.public(edition)]
    chosen = choosing.choose(drawn, choosing.twins(bank), seed, int(minutes / MINUTES_A_MARK), first=private)
    if not chosen:
        raise BookError(f"None of these questions can be done in {minutes} minutes.")
    title = f"{edition.title}: {re.sub('[-_]', ' ', name)}"
    paper = Paper(title, minutes, request.variants or VERSIONS, [paper_file.slot(drawn[q]) for q in chosen])
    reasons = {True: "there is no room", False: "its lecture or level was not asked for"}
    return paper, [f"Left out your {q.name}: {reasons[q in drawn]}." for q in private if q not in chosen]


def _typeset(edition: Edition, paper: Paper, target: Path, seed: str, force: bool) -> str:
    from . import exam

    ends = [*ascii_uppercase[: paper.versions], "key"]
    paths = {end: target.with_stem(f"{target.stem}-{end}") for end in ends}
    folder = target.with_name(f"{target.stem}-latex")
    disk.refuse_to_replace([*paths.values(), folder], force=force)
    # Left beside a new key, an old version could be handed out with no key of its own.
    letters = ascii_uppercase[paper.versions :]
    if old := [path for end in letters if (path := target.with_stem(f"{target.stem}-{end}")).exists()]:
        raise BookError(f"{', '.join(map(str, old))} would not be in the new key. Move or delete it first.")
    draws = [list(map(s.marked, papers.versions(s.question, seed, paper.versions))) for s in paper.slots]
    origins = {slot.question: _origin(edition, slot.question) for slot in paper.slots}
    pdfs, sources = exam.export(edition, paper, draws, origins)
    disk.write_all({paths[end]: pdfs[end] for end in ends} | {folder / n: s for n, s in sources.items()})
    return f"Wrote {_size(paper)} to {', '.join(map(str, paths.values()))}, and their LaTeX to {folder}."


def _doubts(edition: Edition, bank: list[Question], paper: Paper) -> list[str]:
    """What an external examiner would query."""
    place = {slot.question: number for number, slot in enumerate(paper.slots, start=1)}
    notes = [
        f"Question {n} is word for word on the site."
        for q, n in place.items()
        if _origin(edition, q) == _SEEN
    ]
    notes += [
        f"Question {n} needs a second reading."
        for q, n in place.items()
        if q.section.startswith(SECOND_READING)
    ]
    for one, other in choosing.twins(bank):
        if one in place and other in place:
            notes.append(
                "Questions {} and {} may test the same thing.".format(*sorted([place[one], place[other]]))
            )
    for slot in (slot for slot in paper.slots if not slot.is_stamped):
        stamp = paper_file.stamp(slot.question)
        notes.append(f"To be told if question {place[slot.question]} changes, give it stamp: {stamp}")
    return notes


def _for_an_lms(
    edition: Edition, bank: list[Question], path: Path, request: Request, format: str, seed: str, force: bool
) -> list[str]:
    from . import canvas, moodle

    scope = request.scope
    drawn = choosing.samples(scope.questions(edition, bank))
    disk.refuse_to_replace([path], force=force)
    topics: list[int | str] = [*sorted(set(scope.chapters))]
    topics += [entry.key for entry in scope.entries(edition) if scope.lectures or scope.weeks]
    seed = seed_for(seed, format, path.stem, topics)
    families = {
        _label(edition, question): papers.variants(question, seed, request.variants or VARIANTS)
        for question, one in drawn.items()
        if not one.is_written
    }
    if not families:
        raise BookError("Those questions all have written parts, which a quiz cannot mark.")
    lms = canvas if format == "canvas" else moodle
    disk.write_all({path: lms.export(f"{edition.title}: {path.stem}", families)})
    notes = [f"Wrote {len(families)} question{'s' * (len(families) != 1)} to {path}.", lms.steps(families)]
    if written := [_label(edition, question) for question, one in drawn.items() if one.is_written]:
        notes.append(f"Left out, since a quiz cannot mark their written parts: {'; '.join(written)}.")
    if seen := [label for label, (one, *_) in families.items() if _origin(edition, one.question) == _SEEN]:
        notes.append(f"Word for word on the site, with their answers: {'; '.join(seen)}.")
    return notes


def _origin(edition: Edition, question: Question) -> str:
    if question not in loading.public(edition):
        return _PRIVATE
    return _SEEN if papers.has_few_draws(question) else _FRESH


def _label(edition: Edition, question: Question) -> str:
    return f"{entry_of(edition, question).number} {question.make.__name__.replace('_', ' ')}"


def _description(edition: Edition, question: Question) -> str:
    (drawn,) = choosing.samples([question]).values()
    kinds = " + ".join(type(item.asked).__name__.lower() for item in drawn.items)
    words = re.sub(r"(?m)^\|.*", "", " \n".join([drawn.opening, *(item.asked.text for item in drawn.items)]))
    about = f"{entry_of(edition, question).number} {LEVELS[question.level - 1]}; {kinds}"
    return f"  # {about}; {_origin(edition, question)}. {shorten(words, 110, placeholder='...')}"


def _size(paper: Paper) -> str:
    return f"{len(paper.slots)} question{'s' * (len(paper.slots) != 1)} worth {paper.marks} marks"
