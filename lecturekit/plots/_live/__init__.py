"""Figures that a reader can handle. Each is a script on top of ``base.js``, and a module with its scene."""

import json
from html import escape
from importlib import import_module
from importlib.resources import files

from IPython.display import display

from ..._validation import check_choice
from .._display import Output, render, require_text

NAMES = sorted({file.name[:-3] for file in files(__name__).iterdir() if file.name.endswith(".js")} - {"base"})


def live(name: str, *, caption: str) -> None:
    """Display a figure that responds to mouse, touch and keyboard, with no kernel and no network.

    Print, and any viewer that runs no scripts, gets a still.

    Parameters
    ----------
    name : str
        ``"settle"`` (a running estimate), ``"threshold"`` (costs and priors), ``"leverage"`` (a line and
        its points), ``"variance"`` (fits to new samples), ``"folds"`` (cross-validation), ``"ensemble"``
        (bagging), ``"roc"`` (a curve from eight cases), ``"codeword"`` (decoding), ``"quarantine"``
        (a band of doubt), ``"logistic"`` (a curve and its optimiser), ``"splits"`` (a tree), ``"budget"``
        (ridge and the lasso), ``"adaboost"``, ``"forecasts"`` (calibration), ``"margin"`` (an SVM),
        ``"component"`` (a principal direction) or ``"mixture"`` (k-means and EM).
    caption : str
        The point that the figure makes, as plain text.

    Examples
    --------
    >>> live("leverage", caption="A far point pulls the line.")  # doctest: +ELLIPSIS
    <Figure: ...>
    """
    display(output(name, caption))


def output(name: str, caption: str) -> Output:
    check_choice(name, "name", NAMES)
    require_text(caption=caption)
    scene = import_module(f".{name}", __name__).scene()
    still = render(scene.still, dpi=210)
    state = json.dumps(scene.state, default=lambda array: array.tolist(), separators=(",", ":"))
    style, base, script = (
        files(__name__).joinpath(file).read_text(encoding="utf-8")
        for file in ("base.css", "base.js", f"{name}.js")
    )
    # The notebook carries its own script, so that it works wherever it is opened.
    body = (
        f'<div data-live="{name}" data-state="{escape(state)}">{still.tag(scene.alt)}</div>'
        f"<style>{style}</style><script>{base}{script}</script>"
    )
    return Output([still], 0, body, caption, scene.alt, live=name)
