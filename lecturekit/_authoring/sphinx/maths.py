"""Formulas are typeset as in JupyterLab, by a MathJax that the site itself serves."""

import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from ..dialect import WHOLE_DISPLAY
from ..latex import unnumbered
from .theme import package_folder

_BUNDLE = "tex-chtml.js"
# What the bundle loads on demand: TeX extensions, fonts, and the speech and SVG of its menu.
_PARTS = ("a11y", "input", "output", "sre", "ui")


class KeepDisplaysAsWritten(SphinxPostTransform):
    r"""Stop Sphinx from wrapping a display of several lines in `split`, where `\tag` is an error."""

    default_priority = 300

    def run(self, **kwargs: Any) -> None:
        for node in self.document.findall(nodes.math_block):
            if not node.get("nowrap") and not node.get("number"):
                tex = unnumbered(node.astext().strip())
                node[:] = [nodes.Text(tex if WHOLE_DISPLAY.match(tex) else f"\\[\n{tex}\n\\]")]
                node["nowrap"] = True


class KeepPunctuationWithFormulas(SphinxPostTransform):
    """A browser may break the line after a formula, and leave its comma to start the next."""

    default_priority = 300
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for formula in list(self.document.findall(nodes.math)):
            parent, place = formula.parent, formula.parent.index(formula)
            after = parent.children[place + 1] if place + 1 < len(parent) else None
            if isinstance(after, nodes.Text) and (attached := re.match(r"[.,;:?)]+|-\w+", str(after))):
                joined = nodes.inline("", "", formula, nodes.Text(attached[0]), classes=["lk-unbroken"])
                parent[place : place + 2] = [joined, nodes.Text(str(after)[attached.end() :])]


def _copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    """Copy what pages can load. The package's own extension would copy eight other bundles too."""
    if error is None and app.builder.format == "html":
        source = package_folder("sphinx-mathjax-offline") / "static" / "mathjax"
        target = Path(app.outdir, "_static", "mathjax")
        for part in _PARTS:
            shutil.copytree(source / part, target / part, dirs_exist_ok=True)
        shutil.copy(source / _BUNDLE, target)


def register(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.mathjax")
    app.config.mathjax_path = f"mathjax/{_BUNDLE}"
    app.add_post_transform(KeepDisplaysAsWritten)
    app.add_post_transform(KeepPunctuationWithFormulas)
    app.connect("build-finished", _copy_mathjax)
