"""The book itself, read once for all the tests, and short books cut from it."""

import shutil
from pathlib import PurePosixPath

from sample_book import ROOT, write_book

from lecturekit._authoring.edition import Edition

BOOK = Edition(ROOT)
PAGES = [page.rpartition(".")[0] for page in BOOK.pages]


def write_excerpt(folder, *starts):
    """A book of the lectures whose keys start with these words, and their questions."""
    entries = [entry for entry in BOOK.lectures if entry.key.startswith(starts)]
    write_book(folder, [entry.name for entry in entries])
    questions = [f"book/questions/{PurePosixPath(entry.key).name[3:]}.py" for entry in entries]
    for name in [*(entry.page for entry in entries), *questions]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    shutil.copytree(ROOT / "book/references", folder / "book/references", dirs_exist_ok=True)
    return folder
