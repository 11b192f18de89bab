"""The outputs of `lecturekit.plots.show` and `slider` become figures with captions and image files."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform

from ..figure import Figure
from ..lecture import Cell, Json
from ..rendering import with_picture_files

_MARK = re.compile(r"<!--lk-figure (\d+)-->")
_FITS_A_PHONE = 500  # pixels; a wider figure would shrink its labels below 9


def mark(cells: list[Cell], env: BuildEnvironment) -> list[Cell]:
    """Set each figure aside for `MakeFigures`, since myst-nb drops an output's metadata."""
    figures = env.temp_data["lk_figures"] = []

    def set_aside(output: Json) -> Json:
        if not (figure := Figure.of(output)):
            return output
        figures.append(figure)
        data = {"image/png": figure.png, "text/html": f"<!--lk-figure {len(figures) - 1}-->"}
        return {**output, "data": data, "metadata": {}}

    return [replace(cell, outputs=list(map(set_aside, cell.outputs))) for cell in cells]


class MakeFigures(SphinxTransform):
    default_priority = 110

    def apply(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(nodes.raw)):
            if match := _MARK.fullmatch(node.astext()):
                description = self.env.temp_data["lk_figures"][int(match[1])]
                bundle = node.parent.parent
                still = next(bundle.findall(nodes.image))
                still["alt"] = description.alt
                still["width"] = f"{description.width}px"
                caption = nodes.caption("", description.caption)
                figure = nodes.figure("", still, caption, classes=["lk-figure"])
                figure["lk"] = description
                bundle.replace_self(figure)


class InsertControls(SphinxPostTransform):
    """In HTML a slider or a live figure replaces its still, with each picture in a file of its own."""

    default_priority = 300
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for figure in self.document.findall(nodes.figure):
            if not (shown := figure.get("lk")):
                continue
            # The frame lets a phone scroll a picture that would otherwise be too small to read.
            wide = " lk-wide" if shown.width > _FITS_A_PHONE else ""
            frame = f'<div class="lk-pictures{wide}" style="--width:{shown.width}px">'
            if shown.live or shown.control:
                html = shown.pictures if shown.live else f"{frame}{shown.pictures}</div>{shown.control}"
                figure[0] = _html(
                    with_picture_files(html, Path(self.app.outdir), "../" * self.env.docname.count("/"))
                )
            else:
                figure[:1] = [_html(frame), figure[0], _html("</div>")]


class ExplainStills(SphinxPostTransform):
    """In print, the prose speaks of controls that are not there, so the caption says what is shown."""

    default_priority = 300
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        for figure in self.document.findall(nodes.figure):
            if (shown := figure.get("lk")) and shown.live:
                remark = "A still of a figure that moves on the book’s site."
            elif shown and (control := shown.control):
                remark = (
                    f"The site’s slider for “{control.label}” is shown at {control.values[control.start]}."
                )
            else:
                continue
            for caption in figure.findall(nodes.caption):
                caption += nodes.Text(f" ({remark})")


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def register(app: Sphinx) -> None:
    app.add_transform(MakeFigures)
    app.add_post_transform(InsertControls)
    app.add_post_transform(ExplainStills)
