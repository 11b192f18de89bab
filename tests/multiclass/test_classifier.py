"""CodingClassifier as a scikit-learn estimator, and against scikit-learn's own reductions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_blobs
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import ExtraTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from lecturekit.multiclass import CodingClassifier, code_matrix, decode

X, y = make_blobs(200, centers=5, cluster_std=3, random_state=0)
RIDGE = RidgeClassifier()


@parametrize_with_checks(
    [
        CodingClassifier(LogisticRegression()),
        CodingClassifier(LogisticRegression(), "pairwise", "coupling"),
        CodingClassifier(ExtraTreeClassifier(), "random", "hamming"),
    ]
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("learner", [LogisticRegression(), RIDGE, GaussianNB()])
def test_one_vs_rest_takes_the_highest_score(learner):
    assert_array_equal(
        CodingClassifier(learner).fit(X, y).predict(X), OneVsRestClassifier(learner).fit(X, y).predict(X)
    )


def test_pairwise_hamming_counts_votes():
    votes = OneVsOneClassifier(RIDGE).fit(X, y).decision_function(X).round()
    assert_array_equal(
        CodingClassifier(RIDGE, "pairwise", "hamming").fit(X, y).decision_function(X), votes - 4
    )


def test_far_classes_do_not_drown_the_pair_that_matters():
    line, classes = make_blobs(200, centers=[[0], [6], [12], [18], [24]], random_state=0)
    model = CodingClassifier(RIDGE, "pairwise").fit(line, classes)
    as_log_odds = decode(model.margins(line), model.code_, loss="logistic")
    assert_array_equal(model.predict(line), decode(model.margins(line), model.code_, loss="hinge"))
    assert np.mean(model.predict(line) != classes) < np.mean(as_log_odds != classes) / 2


def test_coupling_rebuilds_a_generative_posterior():
    learner = GaussianNB(var_smoothing=0)
    coupled = CodingClassifier(learner, "pairwise", "coupling").fit(X, y)
    assert_allclose(coupled.predict_proba(X), learner.fit(X, y).predict_proba(X), atol=1e-10)
    assert not hasattr(CodingClassifier(learner), "predict_proba")


@pytest.mark.parametrize("decoding", ["loss", "hamming", "coupling"])
def test_predict_is_the_argmax_and_rows_are_independent(decoding):
    model = CodingClassifier(GaussianNB(), "pairwise", decoding).fit(X, y)
    scores = model.decision_function(X)
    assert_array_equal(model.predict(X), scores.argmax(axis=1))
    assert_array_equal(np.vstack([model.decision_function(X[[i]]) for i in range(10)]), scores[:10])
    if decoding != "coupling":
        assert_array_equal(model.predict(X), decode(model.margins(X), model.code_, decoding=decoding))


def test_two_classes_need_one_learner():
    model = CodingClassifier(LogisticRegression()).fit(X, y > 2)
    assert len(model.estimators_) == 1
    assert_allclose(model.decision_function(X), LogisticRegression().fit(X, y > 2).decision_function(X))


@pytest.mark.parametrize(
    "labels",
    [
        np.array(list("abcde"))[y],
        7 * y - 20,
        y.astype(float),
        y.astype(object),
        pd.Series(y).astype("category"),
        pd.Series(y).astype("string"),
        pd.date_range("2020", periods=5).to_numpy()[y],
    ],
)
def test_any_labels(labels):
    expected = np.unique(np.asarray(labels))[CodingClassifier(RIDGE).fit(X, y).predict(X)]
    assert_array_equal(CodingClassifier(RIDGE).fit(X, labels).predict(X), expected)


def test_a_learner_with_only_hard_answers():
    class Hard(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            self.inner_ = RidgeClassifier().fit(X, y)
            return self

        def predict(self, X):
            return self.inner_.predict(X)

    expected = CodingClassifier(RIDGE, "hadamard", "hamming").fit(X, y).predict(X)
    assert_array_equal(CodingClassifier(Hard(), "hadamard").fit(X, y).predict(X), expected)


def test_a_precomputed_kernel():
    direct = CodingClassifier(SVC(kernel="linear"), "pairwise").fit(X, y).predict(X[:50])
    kernel = CodingClassifier(SVC(kernel="precomputed"), "pairwise").fit(X @ X.T, y)
    assert_array_equal(kernel.predict(X[:50] @ X.T), direct)


def test_a_data_frame_reaches_the_pipeline_inside():
    frame = pd.DataFrame({"colour": np.array(list("vwxyz"))[y]}, index=np.arange(200)[::-1])
    learner = make_pipeline(
        make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["colour"])), RIDGE
    )
    assert CodingClassifier(learner, "pairwise").fit(frame, y).score(frame, y) == 1


def test_a_grid_search_finds_the_code_that_avoids_masking():
    line, classes = make_blobs(150, centers=[[-5], [0], [5]], random_state=0)
    pipeline = make_pipeline(StandardScaler(), CodingClassifier(RIDGE))
    grid = {
        "codingclassifier__code": ["one_vs_rest", code_matrix("binary", 3), "pairwise"],
        "codingclassifier__estimator__alpha": [1, 1e-3],
    }
    search = GridSearchCV(pipeline, grid, cv=2).fit(line, classes)
    assert search.cv_results_["mean_test_score"][0] < 0.85 < 0.95 < search.best_score_


@pytest.mark.slow
def test_workers_do_not_change_the_result():
    grid = np.random.default_rng(0).normal(scale=5, size=(100, 2))

    def scores(seed, n_jobs):
        model = CodingClassifier(ExtraTreeClassifier(), "random", random_state=seed, n_jobs=n_jobs)
        return model.fit(X, y).decision_function(grid)

    assert_array_equal(scores(0, 1), scores(0, 2))
    assert not np.array_equal(scores(0, 1), scores(1, 1))


@pytest.mark.parametrize(
    ("model", "labels", "reason"),
    [
        (CodingClassifier(RIDGE, code_matrix("hadamard", 5).T), y, "Transpose"),
        (CodingClassifier(RIDGE, "exhaustive"), np.arange(200) % 40, "limit is 16"),
        (CodingClassifier(RIDGE, decoding="vote"), y, "decoding must be one of"),
        (CodingClassifier(RIDGE, "pairwise", "coupling"), y, "predict_proba"),
        (CodingClassifier(LinearDiscriminantAnalysis(), decoding="coupling"), y, "code='pairwise'"),
        (CodingClassifier(RidgeClassifier), y, "Pass an instance"),
        (CodingClassifier(LinearRegression()), y, "must be a classifier"),
        (CodingClassifier(RIDGE), y[1:], "lengths differ"),
        (CodingClassifier(RIDGE), 0 * y, "one class"),
        (CodingClassifier(RIDGE), ["a", "b"] * 99 + ["a", np.nan], "missing label"),
    ],
)
def test_bad_input_is_explained(model, labels, reason):
    with pytest.raises(ValueError, match=reason):
        model.fit(X, labels)


@pytest.mark.parametrize("labels", [[1, 2, 3], ["a", "b", "c"]])
def test_weights_for_0_and_1_that_are_not_both_classes_weigh_the_sides_of_a_column(labels):
    inputs, y = np.arange(12.0)[:, None], np.repeat(labels, 4)
    learner = LogisticRegression(class_weight={0: 1, 1: 5})
    model = CodingClassifier(learner).fit(inputs, y)
    assert model.estimators_[0].coef_ == pytest.approx(learner.fit(inputs, (y == labels[0]) * 1).coef_)
