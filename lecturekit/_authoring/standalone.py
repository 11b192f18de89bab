"""A notebook that is downloaded by itself: no link leads nowhere, and it can get what it needs to run."""

import posixpath
import re
from urllib.parse import quote, urljoin

from docutils.nodes import make_id
from myst_parser.mdit_to_docutils.base import default_slugify

from . import markdown, origin, published, wheel
from .edition import Edition, Entry
from .lecture import Lecture
from .pictures import self_contained
from .reader_copy import with_first_code

SOURCES = "_sources"
_INSTALL = """import sys
from importlib.util import find_spec

if find_spec("lecturekit") is None:
    %pip install --quiet {requirement}
    if "sklearn" in sys.modules:
        raise SystemExit("Installed. Restart the runtime, and run every cell again.")"""
_FETCH = """from pathlib import Path
from urllib.request import urlretrieve

for name, address in {files!r}.items():
    if not Path(name).exists():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        urlretrieve(address, name)"""


def address(edition: Edition, entry: Entry) -> str:
    """What the Notebook button gives: the notebook, or an archive of it with its data."""
    return f"{SOURCES}/{entry.name}{'.zip' if published.data_files(edition, entry) else '.ipynb'}"


def notebook(edition: Edition, page: str, lecture: Lecture) -> Lecture:
    """Links lead to the site if its address is known, and otherwise become their words."""
    site, entry = origin.site(edition), edition.entries.get(page)
    data = published.data_files(edition, entry) if entry else []

    def relink(link: markdown.Link) -> str:
        target = link.target(page)
        if link.address.startswith("#") or (target in data and not site):
            return str(link)
        if not site:
            return link.text
        there = f"{SOURCES}/{target}" if target in data else re.sub(r"\.(ipynb|md)\Z", ".html", target)
        anchor = make_id(default_slugify(link.anchor))
        return link.to(urljoin(site, quote(there)) + f"#{anchor}" * bool(anchor))

    alone = self_contained(edition, page, lecture).reworded(lambda text: markdown.rewrite(text, relink))
    if not site:
        return alone
    code = [_INSTALL.format(requirement=_requirement(edition, site))]
    if files := {posixpath.relpath(n, posixpath.dirname(page)): f"{site}{SOURCES}/{quote(n)}" for n in data}:
        code.append(_FETCH.format(files=files))
    return with_first_code(alone, "\n\n".join(code))


def _requirement(edition: Edition, site: str) -> str:
    """An edition's repository holds no package, so its site offers the wheel."""
    repository = origin.repository(edition)
    if repository and not repository.is_private and origin.is_clone(edition.root):
        return f"git+https://github.com/{repository.name}@{repository.branch}"
    return site + wheel.file_name()
