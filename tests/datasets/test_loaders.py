from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from lecturekit import datasets

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("name", "shape", "flag", "count"),
    [
        ("seattle_weather", (1461, 7), "rain", 623),
        ("leukemia", (38, 3052), "aml", 11),
        ("landsat", (6435, 38), "train", 4435),
        ("letters", (20000, 18), "train", 16000),
        ("spam", (4601, 58), "spam", 1813),
        ("breast_cancer", (569, 31), "malignant", 212),
    ],
)
def test_published_counts(name, shape, flag, count):
    frame = getattr(datasets, name)()
    assert (frame.shape, frame[flag].sum()) == (shape, count)
    assert frame.notna().all(axis=None)


@pytest.mark.parametrize(
    ("name", "shape", "incomplete"),
    [
        ("penguins", (344, 8), 11),
        ("concrete", (1030, 9), 0),
        ("ames", (2930, 74), 0),
        ("digits", (1797, 65), 0),
    ],
)
def test_published_gaps(name, shape, incomplete):
    frame = getattr(datasets, name)()
    assert (frame.shape, frame.isna().any(axis=1).sum()) == (shape, incomplete)


def test_the_faults_that_the_loaders_describe():
    assert len(datasets.concrete().iloc[:, :7].drop_duplicates()) == 427
    assert (datasets.ames()["Misc_Feature"] == "None").any()
    flights = datasets.flights()
    assert flights["arr_delay"].isna().sum() == 350
    assert flights.set_index(["month", "day", "sched_dep_time"]).index.is_monotonic_increasing


def test_seattle_calendar():
    days = datasets.seattle_weather()
    assert days["date"].tolist() == pd.date_range("2012-01-01", "2015-12-31").tolist()
    assert days["month"].cat.ordered
    assert (days["month"].cat.codes + 1 == days["date"].dt.month).all()
    assert (days["month"] == "Feb").sum() == 4 * 28 + 1


def test_auto_gives_the_textbook_line():
    cars = datasets.auto_mpg()
    assert_allclose(np.polyfit(cars["horsepower"], cars["mpg"], 1), [-0.157845, 39.935861], atol=1e-6)


def test_diabetes_is_in_its_own_units():
    assert datasets.diabetes()["age"].between(19, 79).all()


@pytest.mark.parametrize(("name", "degree"), [("filip", 10), ("pontius", 2), ("wampler1", 5)])
def test_certified_coefficients_belong_to_their_data(name, degree):
    data, certified = datasets.nist(name), datasets.nist_certified(name)
    assert certified.index.tolist() == [f"B{power}" for power in range(degree + 1)]
    fit = np.polynomial.Polynomial.fit(data["x"], data["y"], degree).convert()
    assert_allclose(fit.coef, certified["estimate"], rtol=1e-6)


def test_unknown_problem():
    with pytest.raises(ValueError, match="one of 'filip'"):
        datasets.nist("norris")


def test_the_mixture_follows_its_recipe():
    problem = datasets.mixture()
    centres = np.random.default_rng(0).standard_normal((20, 2)) + np.repeat(np.eye(2), 10, axis=0)
    assert_allclose(problem.means, centres, rtol=1e-15)
    assert problem.labels.tolist() == [0] * 10 + [1] * 10
    assert_allclose(problem.covariances, np.tile(np.eye(2) / 5, (20, 1, 1)))


@pytest.mark.parametrize("licence", ["LGPL", "MIT License"])
def test_the_notices_are_shipped(licence):
    assert licence in files("lecturekit.datasets").joinpath("data/NOTICE.txt").read_text()
