"""The outputs of `lecturekit.plots.show` and `slider` become figures with captions and image files."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform

from ..lecture import Cell, Figure, Json
from ..rendering import with_picture_files

_MARK = re.compile(r"<!--lk-figure (\d+)-->")
_CONTROL = re.compile(r"<label [^>]*><span>(.*?)</span>.*<output [^>]*>(.*?)</output>")
_FITS_A_PHONE = 640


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
                still["width"] = f"{round(description.width)}px"
                caption = nodes.caption("", description.caption)
                figure = nodes.figure("", still, caption, classes=["lk-figure"])
                figure["lk_width"] = round(description.width)
                if description.is_slider or description.live:
                    figure["lk_html"], figure["lk_live"] = description.html, bool(description.live)
                bundle.replace_self(figure)


class InsertControls(SphinxPostTransform):
    """In HTML a slider or a live figure replaces its still, with each picture in a file of its own."""

    default_priority = 300
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for figure in self.document.findall(nodes.figure):
            if "lk_width" not in figure:
                continue
            # The frame lets a phone scroll a picture that would otherwise be too small to read.
            wide = " lk-wide" if figure["lk_width"] > _FITS_A_PHONE else ""
            frame = f'<div class="lk-pictures{wide}" style="--width:{figure["lk_width"]}px">'
            if "lk_html" not in figure:
                figure[:1] = [_html(frame), figure[0], _html("</div>")]
                continue
            html = with_picture_files(
                figure["lk_html"], Path(self.app.outdir), "../" * self.env.docname.count("/")
            )
            figure[0] = _html(
                html if figure["lk_live"] else frame + html.replace("<label", "</div><label", 1)
            )


class ExplainStills(SphinxPostTransform):
    """In print, the prose speaks of controls that are not there, so the caption says what is shown."""

    default_priority = 300
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        for figure in self.document.findall(nodes.figure):
            if figure.get("lk_live"):
                remark = "A still of a figure that moves on the book’s site."
            elif control := _CONTROL.search(figure.get("lk_html", "")):
                label, value = map(unescape, control.groups())
                remark = f"The site’s slider for “{label}” is shown at {value}."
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
