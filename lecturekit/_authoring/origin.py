"""Where an edition comes from and where it lives: the original's credit, and its own repository and site."""

import json
import os
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode

from .edition import Edition
from .errors import BookError

TITLE, AUTHOR, YEAR = "Statistical Learning and Decision Theory", "The lecturekit authors", 2026
LICENCE = "https://creativecommons.org/licenses/by/4.0/"
SITE_BRANCH = "gh-pages"


def credit(edition: Edition) -> str:
    """What CC BY asks of an edition under another title or author, as Markdown."""
    if (edition.title, edition.config.get("author")) == (TITLE, AUTHOR):
        return ""
    return f"Adapted, with changes, from *{TITLE}*, © {YEAR} {AUTHOR}, under [CC BY 4.0]({LICENCE})."


def citation() -> dict[str, str]:
    """The fields of the original's BibTeX entry."""
    note = f"Version {version('lecturekit')}"
    return {"author": AUTHOR, "title": TITLE, "year": str(YEAR), "note": note}


@dataclass(frozen=True)
class Repository:
    name: str  # OWNER/NAME on GitHub
    branch: str
    is_private: bool

    def new_issue(self, title: str, body: str) -> str:
        return f"https://github.com/{self.name}/issues/new?{urlencode({'title': title, 'body': body})}"


def repository(edition: Edition) -> Repository | None:
    """It is `repository.url` in ``_config.yml``, or the one that GitHub Actions is building."""
    settings = edition.config.get("repository") or {}
    branch = str(settings.get("branch") or "main")
    if url := settings.get("url"):
        if not (match := re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", str(url))):
            raise BookError(f"repository.url must look like https://github.com/OWNER/NAME; got {url}")
        return Repository(match[1], branch, is_private=False)
    if not (name := os.environ.get("GITHUB_REPOSITORY")):
        return None
    event = json.loads(Path(path).read_bytes()) if (path := os.environ.get("GITHUB_EVENT_PATH")) else {}
    return Repository(name, branch, bool(event.get("repository", {}).get("private")))


def site(edition: Edition) -> str | None:
    """The address of the published site, with a closing slash. The workflow asks Pages for it."""
    address = (edition.config.get("html") or {}).get("baseurl") or os.environ.get("LECTUREKIT_SITE")
    if not address and (found := repository(edition)):
        owner, project = found.name.split("/")
        host = f"{owner.lower()}.github.io"
        address = f"https://{host}" if project.lower() == host else f"https://{host}/{project}"
    return f"{str(address).rstrip('/')}/" if address else None


def is_clone(root: Path) -> bool:
    """Whether the folder holds the package too, so that pip can install from its repository."""
    return (root / "pyproject.toml").is_file() and (root / "lecturekit").is_dir()
