"""Give Sphinx the edition's title, and the numbers of its chapters."""

from datetime import date
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from ..edition import Edition, Entry
from ..errors import BookError

_EDITIONS: WeakKeyDictionary[Sphinx, Edition] = WeakKeyDictionary()


def edition_of(app: Sphinx) -> Edition:
    if app not in _EDITIONS:
        today = app.config.lecturekit_today
        try:
            _EDITIONS[app] = Edition(app.srcdir, today=date.fromisoformat(today) if today else None)
        except BookError as error:
            raise ConfigError(str(error)) from None
    return _EDITIONS[app]


def lectures_built(app: Sphinx) -> list[Entry]:
    """All of the edition's, or the one of a preview."""
    return [entry for entry in edition_of(app).entries.values() if entry.name in app.env.found_docs]


def _number_the_contents(app: Sphinx, config: Config) -> None:
    edition, site_map = edition_of(app), config.external_site_map
    config.project = edition.title
    for chapter in (chapter for chapter in edition.chapters if chapter.part is not None):
        first = chapter.entries[0]
        for tree in site_map.root.subtrees:
            if {first.name, first.page} & set(tree.files()):
                tree.caption = str(chapter)
    for entry in edition.entries.values():
        for name in {entry.name, entry.page} & set(site_map):
            site_map[name].title = None  # the page's own title has the number


def _read_everything(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Any page may quote another's number."""
    return env.found_docs


def register(app: Sphinx) -> None:
    app.add_config_value("lecturekit_today", "", "env")
    app.connect("config-inited", _number_the_contents, priority=950)  # after _toc.yml is read
    app.connect("env-get-outdated", _read_everything)
