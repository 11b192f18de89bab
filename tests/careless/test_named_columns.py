"""Tables as readers keep them: categories that look like numbers, and classes that have names."""

import numpy as np
import pandas as pd
import pytest

from lecturekit import evaluation, regression, selection

rng = np.random.default_rng(0)
TABLE = pd.DataFrame({"weight": rng.normal(size=60), "origin": pd.Categorical(rng.integers(1, 4, 60))})
Y = rng.integers(2, size=60)


@pytest.mark.parametrize(
    "fit",
    [
        regression.least_squares,
        regression.logistic,
        lambda X, y: regression.least_squares(X.astype(float), y).predict(X),
        lambda X, y: regression.ridge(X, y, 1.0),
        selection.best_subsets,
        lambda X, y: selection.knn_loo(X, y, 3),
    ],
)
def test_a_category_is_refused_by_name_and_its_indicators_are_not(fit):
    with pytest.raises(ValueError, match="'origin' of X is a category"):
        fit(TABLE, Y)
    assert fit(pd.get_dummies(TABLE, drop_first=True), Y) is not None


def test_a_lone_category_is_no_quantity_but_may_be_a_label():
    origin = TABLE["origin"]
    for call in (
        lambda: regression.polynomial_fit(origin, Y, 1),
        lambda: selection.polynomial_loo(origin, Y, 1),
        lambda: regression.least_squares(Y, origin),
    ):
        with pytest.raises(ValueError, match="is a category"):
            call()
    as_category = regression.logistic(TABLE["weight"], pd.Series(Y, dtype="category"))
    assert as_category.deviance == regression.logistic(TABLE["weight"], Y).deviance


@pytest.mark.parametrize("labels", [None, ["mid", "high", "low"]])
def test_probability_columns_are_matched_to_classes_by_name(labels):
    y = ["low", "mid", "high", "low"]
    perfect = pd.DataFrame(0.1 + 0.7 * np.eye(3)[[0, 1, 2, 0]], columns=["low", "mid", "high"])
    assert evaluation.multiclass_auc(y, perfect, labels=labels) == 1
    assert evaluation.multiclass_auc(y[:2], perfect[:2], labels=labels) == 1
