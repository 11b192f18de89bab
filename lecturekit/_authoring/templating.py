"""Fill the Jinja templates beside this file. Values are escaped for HTML, and LaTeX has a filter for it."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def render(name: str, /, **values: Any) -> str:
    return _environment(for_latex=name.endswith(".tex")).get_template(name).render(values)


@cache
def _environment(*, for_latex: bool) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
    from markupsafe import Markup

    from . import latex, rendering, term

    # LaTeX has its own uses for braces, and for them with % and #.
    marks: Any = ("<%", "%>", "<<", ">>", "<#", "#>") if for_latex else ()
    environment = Environment(  # type: ignore[misc]
        *marks,
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["in_words"] = term.in_words
    if for_latex:
        environment.filters |= {"text": latex.escape, "markdown": latex.to_latex}
    else:
        environment.filters["markdown"] = lambda text: Markup(rendering.to_html(text))
        environment.filters["inline"] = lambda text: Markup(rendering.to_inline_html(text))
    return environment
