import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection as ms
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import StackingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import ExtraTreeRegressor

from lecturekit.regression import Polynomial
from lecturekit.selection import cross_validate, nested_cross_validate, select

SMALL = [0, 1, 2, 3, 4, 5], [1, 3, 2, 5, 4, 8]
DEGREES = {degree: Polynomial(degree) for degree in range(3)}
_rng = np.random.default_rng(0)
X = _rng.normal(size=(42, 3))
Y = X[:, 0] + _rng.normal(size=42)
LABELS = np.where(Y > 0.5, "sick", "healthy")


def test_exact_errors_are_pooled_over_cases():
    three = select(DEGREES, *SMALL, folds=ms.PredefinedSplit([0, 1, 2, 0, 1, 2]))
    assert_allclose(three.table()["error"], [145 / 24, 236563 / 101400, 5875541 / 456300])
    four = select(DEGREES, *SMALL, folds=ms.KFold(4))
    assert_allclose(four.table()["error"], [7.8608333333, 4.2024295595, 3.6011293590], rtol=0, atol=1e-9)
    means = [result.fold_errors.mean() for result in four.results.values()]
    assert_allclose(means, [9.025625, 4.6334410520, 4.8846157513], rtol=0, atol=1e-9)
    assert (three.winner, four.winner) == (1, 2)
    assert_allclose(four.model.result_.coef, [3 / 2, 39 / 140, 5 / 28])  # refitted to all six


def test_predictions_line_up_with_the_cases():
    folds = ms.KFold(5, shuffle=True, random_state=1)
    assert_allclose(
        cross_validate(Ridge(), X, Y, folds=folds).predictions, ms.cross_val_predict(Ridge(), X, Y, cv=folds)
    )


@pytest.mark.parametrize(
    "folds",
    [
        ms.ShuffleSplit(1, random_state=0),
        ms.TimeSeriesSplit(3),
        ms.RepeatedKFold(n_repeats=2, random_state=0),
    ],
)
def test_splitters_that_are_not_partitions(folds):
    result = cross_validate(Ridge(), X, Y, folds=folds)
    theirs = ms.cross_val_score(Ridge(), X, Y, cv=folds, scoring="neg_mean_squared_error")
    assert_allclose(result.fold_errors, -theirs)
    assert_allclose(result.losses, (Y[result.rows] - result.predictions) ** 2)


@pytest.mark.parametrize("folds", [3, "loo", ms.GroupKFold(3)])
def test_groups_stay_together_at_both_levels(folds):
    groups = np.arange(42) // 3  # a group's mates would give its output away
    nearest = KNeighborsRegressor(1)
    assert cross_validate(nearest, groups, groups, folds=folds, groups=groups, rng=0).losses.min() >= 1
    nested = nested_cross_validate({1: nearest}, groups, groups, folds=3, inner_folds=folds, groups=groups)
    assert min(nested.losses.min(), nested.inner_errors.min()) >= 1


def test_a_classifier_gets_stratified_folds():
    result = cross_validate(DummyClassifier(), range(20), [1] * 5 + [0] * 15, folds=5, rng=0)
    assert_array_equal(result.fold_errors, [0.25] * 5)


def test_loss_matrix_is_true_by_decided():
    always_healthy = DummyClassifier(strategy="constant", constant="healthy")
    result = cross_validate(always_healthy, X, LABELS, loss=[[0, 1], [10, 0]], rng=0)
    assert result.error == pytest.approx(10 * np.mean(LABELS == "sick"))


def test_bayes_decisions_with_doubt():
    loss, folds = np.array([[0, 1, 0.3], [10, 0, 0.3]]), ms.StratifiedKFold(3)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    chosen = select({"only": model}, X, LABELS, folds=folds, loss=loss, decide="bayes")
    posterior = ms.cross_val_predict(model, X, LABELS, cv=folds, method="predict_proba")
    decisions = (posterior @ loss).argmin(axis=1)
    assert 2 in decisions
    assert_allclose(chosen.results["only"].probabilities, posterior)
    assert_allclose(chosen.results["only"].losses, loss[(LABELS == "sick").astype(int), decisions])
    assert_array_equal(chosen.predict(X), (chosen.model.predict_proba(X) @ loss).argmin(axis=1))


def test_a_stack_is_a_learner_before_it_is_fitted():
    stack, folds = StackingClassifier([("only", LogisticRegression())], cv=2), ms.StratifiedKFold(2)
    result = cross_validate(stack, X, LABELS, folds=folds, decide="bayes")
    for train, test in folds.split(X, LABELS):
        assert_allclose(result.probabilities[test], stack.fit(X[train], LABELS[train]).predict_proba(X[test]))


def test_a_labelled_loss_must_list_the_classes_in_order():
    loss = pd.DataFrame([[0, 1], [10, 0]], index=["healthy", "sick"], columns=["healthy", "sick"])
    result = cross_validate(DummyClassifier(), X, LABELS, loss=loss, rng=0)
    assert result.error == pytest.approx(10 * np.mean(LABELS == "sick"))
    for reordered in (loss.iloc[::-1], loss.iloc[:, ::-1]):
        with pytest.raises(ValueError, match="different order"):
            cross_validate(DummyClassifier(), X, LABELS, loss=reordered)


def test_a_class_missing_from_a_training_fold_has_probability_zero():
    result = cross_validate(DummyClassifier(), range(4), [0, 1, 1, 2], folds="loo", decide="bayes")
    assert_allclose(result.probabilities[0], [0, 2 / 3, 1 / 3])


def test_a_frame_with_gaps_reaches_the_pipeline_by_position():
    frame = pd.DataFrame(X, columns=list("abc"), index=np.arange(42)[::-1]).mask(X > 1.5)
    named = make_pipeline(make_column_transformer((SimpleImputer(), ["a"])), Ridge())
    plain = make_pipeline(SimpleImputer(), Ridge())
    expected = cross_validate(plain, frame["a"].to_numpy(), Y, rng=0).error
    assert cross_validate(named, frame, pd.Series(Y, frame.index), rng=0).error == pytest.approx(expected)
    with pytest.raises(ValueError, match="different order"):
        cross_validate(named, frame, pd.Series(Y))


def test_one_standard_error_rule_and_ties():
    candidates = {0: Polynomial(0), 1: Polynomial(1), 2: Polynomial(2), "copy": Polynomial(2)}
    best = select(candidates, *SMALL, folds=ms.KFold(4))
    errors = best.results[2].fold_errors
    assert 4.21 < 3.6 + errors.std(ddof=1) / 2 < 7.8
    assert best.winner == 2
    assert select(candidates, *SMALL, folds=ms.KFold(4), rule="one_se").winner == 1


def test_nested_matches_a_grid_search_inside_cross_validation():
    penalties, outer, inner = [0.01, 3, 10, 30], ms.KFold(3), ms.KFold(4)  # equal folds, so means agree
    search = ms.GridSearchCV(Ridge(), {"alpha": penalties}, cv=inner, scoring="neg_mean_squared_error")
    ours = nested_cross_validate({a: Ridge(a) for a in penalties}, X, Y, folds=outer, inner_folds=inner)
    assert len(set(ours.winners)) > 1
    assert_allclose(ours.predictions, ms.cross_val_predict(search, X, Y, cv=outer))


def random_runs(n_jobs):
    trees = {depth: ExtraTreeRegressor(max_depth=depth) for depth in (1, 3)}
    options = {"folds": ms.KFold(3, shuffle=True), "rng": 7, "n_jobs": n_jobs}
    return [
        cross_validate(trees[3], X, Y, **options).predictions,
        select(trees, X, Y, **options).predict(X),
        nested_cross_validate(trees, X, Y, inner_folds=2, **options).predictions,
    ]


@pytest.mark.parametrize("backend", ["threading", "loky"])
@pytest.mark.slow
def test_workers_change_nothing(backend):
    with joblib.parallel_config(backend=backend):
        assert_array_equal(random_runs(2), random_runs(1))


class Silent(DummyRegressor):
    def predict(self, X):
        return np.where(X[:, 0] == 3, np.nan, 0)


@pytest.mark.parametrize(
    ("learner", "options", "message"),
    [
        (Polynomial(1), {"folds": 7}, "more folds than the 6 cases"),
        (Polynomial(1), {"folds": 1}, "at least 2"),
        (Polynomial(1), {"folds": 0.25}, "holdout"),
        (Polynomial(1), {"folds": ms.KFold}, "is a class"),
        (Polynomial(1), {"folds": [([0, 1, 2], [2, 3])]}, "also trains on"),
        (Polynomial(1), {"folds": []}, "no splits"),
        (Polynomial(1), {"folds": [([0, 1, 2], [3])], "groups": [0, 0, 1, 1, 2, 2]}, "splits a group"),
        (Polynomial(1), {"loss": "zero_one"}, "Use a classifier"),
        (Polynomial(1), {"loss": lambda y, p: np.mean(y - p)}, "each case"),
        (Polynomial(1), {"decide": "bayes"}, "predict_proba"),
        (DummyClassifier(), {"loss": [[0, 1], [1, 0]]}, "6 classes"),
        (DummyClassifier(), {"loss": np.ones((6, 7))}, "decide='bayes'"),
        (Polynomial(5), {}, "failed in fold 1 of 6"),
        (Silent(), {}, "failed in fold 4 of 6.*nan"),
        (Polynomial, {}, "is a class"),
    ],
)
def test_impossible_requests(learner, options, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(learner, *SMALL, **{"folds": "loo", **options})


def test_impossible_selections():
    with pytest.raises(ValueError, match=r"Outer fold 1 of 3: Candidate 'big' failed"):
        nested_cross_validate({"big": Polynomial(3)}, *SMALL, folds=3, inner_folds=2)
    with pytest.raises(ValueError, match="dict of learners"):
        select([Polynomial(1)], *SMALL)
    with pytest.raises(ValueError, match="two folds"):
        select(DEGREES, *SMALL, folds=ms.ShuffleSplit(1), rule="one_se")
    with pytest.raises(ValueError, match="mix"):
        select({"a": DummyClassifier(), "b": DummyRegressor()}, *SMALL)


def test_the_log_loss_is_scikit_learn_s_until_a_mistake_is_certain():
    rng = np.random.default_rng(0)
    X, y, folds = rng.normal(size=(60, 2)), rng.choice(["a", "b", "c"], 60), ms.KFold(3)
    ours = cross_validate(LogisticRegression(), X, y, folds=folds, loss="log")
    theirs = ms.cross_val_score(LogisticRegression(), X, y, cv=folds, scoring="neg_log_loss")
    assert ours.fold_errors == pytest.approx(-theirs)
    rash = cross_validate(DummyClassifier(strategy="constant", constant="a"), X, y, folds=folds, loss="log")
    assert rash.error == pytest.approx(np.mean(y != "a") * np.log(1000))
    with pytest.raises(ValueError, match="predict_proba"):
        cross_validate(Ridge(), X, X[:, 0], loss="log")
