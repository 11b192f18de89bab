"""The digest must follow a figure's data and ignore how it is rendered."""

import matplotlib as mpl
import numpy as np
import pytest

import lecturekit as lk

VALUES = np.random.default_rng(0).uniform(0.1, 0.9, size=(20, 20))
X = np.linspace(0, 1, 20)

MARKS = {
    "line": lambda ax, v: ax.plot(X, v[7]),
    "scatter": lambda ax, v: ax.scatter(X, v[7]),
    "coloured scatter": lambda ax, v: ax.scatter(X, X, c=v[7]),
    "bars": lambda ax, v: ax.bar(X, v[7], width=0.03),
    "band": lambda ax, v: ax.fill_between(X, v[7]),
    "error bars": lambda ax, v: ax.errorbar(X, X, v[7] / 10),
    "stairs": lambda ax, v: ax.stairs(v[7], np.linspace(0, 1, 21)),
    "image": lambda ax, v: ax.imshow(v, extent=(0, 1, 0, 1)),
    "mesh": lambda ax, v: ax.pcolormesh(X, X, v),
    "contour": lambda ax, v: ax.contour(X, X, v, levels=[VALUES[7, 7] + 0.01]),
    "text": lambda ax, v: ax.text(0.5, v[7, 7], "here"),
    "annotation": lambda ax, v: ax.annotate("here", (0.5, v[7, 7]), (9, 9), textcoords="offset points"),
}


@pytest.fixture
def digest(capsys):
    def of(draw, values=VALUES, **properties):
        ax = lk.plots.axes(**{"xlim": (0, 1), "ylim": (0, 1), "size": (3, 2), **properties})
        draw(ax, values)
        lk.plots.show(ax, caption="A caption.", alt="Alt text.")
        return capsys.readouterr().out

    return of


@pytest.mark.parametrize("kind", MARKS)
def test_one_changed_value_shows_and_rounding_noise_fonts_and_size_do_not(digest, kind):
    moved = VALUES.copy()
    moved[7, 7] += 0.02
    original = digest(MARKS[kind], xlabel="x")
    assert digest(MARKS[kind], moved, xlabel="x") != original
    with mpl.rc_context({"font.size": 17, "font.family": "DejaVu Serif"}):
        assert digest(MARKS[kind], VALUES * (1 + 1e-12), xlabel="x", size=(4, 3)) == original


def test_rescaled_data_shows_although_the_picture_looks_alike(digest):
    assert digest(MARKS["line"], 2 * VALUES, ylim=(0, 2)) != digest(MARKS["line"])


def test_labels_count(digest):
    assert digest(MARKS["line"], ylabel="bias") != digest(MARKS["line"], ylabel="variance")


def test_swapped_curves_show(digest):
    assert digest(lambda ax, v: ax.plot(X, v[0], X, v[1])) != digest(lambda ax, v: ax.plot(X, v[1], X, v[0]))


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, v: None,
        lambda ax, v: ax.plot([], []),
        lambda ax, v: ax.plot(X, X * np.nan),
        lambda ax, v: ax.plot(X, X + 5),
        lambda ax, v: ax.plot(X, X, alpha=0),
        lambda ax, v: ax.plot(X, X, visible=False),
        lambda ax, v: ax.imshow(v * np.nan, extent=(0, 1, 0, 1)),
        lambda ax, v: ax.set_axis_off(),
    ],
    ids=["nothing", "empty", "nan", "out of view", "transparent", "hidden", "nan image", "no axes"],
)
def test_a_blank_figure_is_refused(digest, draw):
    with pytest.raises(ValueError, match="blank"):
        digest(draw)
