"""The same work done by lecturekit and by what a reader would use instead."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from scipy import stats
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import auc, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

import lecturekit as lk


@dataclass(frozen=True)
class Race:
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    agree: Callable[[Any, Any], bool]


def _close(ours: Any, peer: Any, tolerance: float = 1e-6) -> bool:
    return bool(np.allclose(ours, peer, rtol=tolerance, atol=0))


def _ridge_loo(X: Any, y: Any) -> float:
    return -float(RidgeCV(alphas=[1e-6]).fit(X, y).best_score_)


def _scores(size: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=size)
    return y, rng.normal(y)


def least_squares(scale: int) -> Race:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000 * scale, 20))
    y = rng.normal(X.sum(axis=1))
    return Race(
        lambda: np.mean(lk.regression.least_squares(X, y).loo_residuals ** 2),
        lambda: _ridge_loo(X, y),
        _close,
    )


def logistic(scale: int) -> Race:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000 * scale, 20))
    y = rng.logistic(X @ rng.normal(scale=0.5, size=20)) > 0
    # L-BFGS is the quickest solver here, and this tolerance gives it seven digits.
    model = LogisticRegression(C=np.inf, tol=1e-8)
    return Race(
        lambda: lk.regression.logistic(X, y).coef[1:],
        lambda: model.fit(X, y).coef_[0],
        lambda ours, peer: bool(np.abs(ours - peer).max() < 1e-6),
    )


def polynomial_loo(scale: int) -> Race:
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 200 * scale)
    y = rng.normal(np.sin(3 * x), 0.3)
    # A well-conditioned basis, built outside the timing, or the peer would get other answers.
    basis = np.polynomial.legendre.legvander(x, 15)
    return Race(
        lambda: lk.selection.polynomial_loo(x, y, 15),
        lambda: [_ridge_loo(basis[:, : degree + 1], y) for degree in range(16)],
        lambda ours, peer: _close(ours, peer, 1e-4),
    )


def knn_loo(scale: int) -> Race:
    X, y = lk.datasets.mixture().sample(2000 * scale, rng=0)
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": range(1, 51)}, cv=10, refit=False)
    return Race(
        lambda: lk.selection.knn_loo(X, y, 50),
        lambda: 1 - search.fit(X, y).cv_results_["mean_test_score"],
        # Ten folds and leave-one-out are different estimates of nearly the same error.
        lambda ours, peer: bool(np.abs(ours - peer).max() < 0.015),
    )


def best_subsets(scale: int) -> Race:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200 * scale, 15))
    y = rng.normal(X[:, :5].sum(axis=1))
    design = np.column_stack([np.ones(len(y)), X])

    def rss(columns: tuple[int, ...]) -> float:
        return float(np.linalg.lstsq(design[:, [0, *columns]], y)[1][0])

    return Race(
        lambda: lk.selection.best_subsets(X, y).rss,
        lambda: [min(map(rss, combinations(range(1, 16), k))) for k in range(16)],
        _close,
    )


def bias_variance(scale: int) -> Race:
    sets, grid = 1000 * scale, (np.arange(200) + 0.5) / 100 - 1
    problem = lk.regression.RegressionProblem(
        lambda x: np.sin(3 * x), noise_sd=0.5, inputs=stats.uniform(-1, 2)
    )

    def loop() -> float:
        rng, fits = np.random.default_rng(1), []
        for _ in range(sets):
            x = rng.uniform(-1, 1, 50)
            fits.append(np.polyval(np.polyfit(x, rng.normal(np.sin(3 * x), 0.5), 5), grid))
        return float(np.mean((np.array(fits) - np.sin(3 * grid)) ** 2))

    return Race(
        lambda: (
            lk.bias_variance.decompose(
                lk.regression.Polynomial(5), problem, n_train=50, n_sets=sets, rng=0
            ).mise
        ),
        loop,
        lambda ours, peer: _close(ours, peer, 0.2),  # two Monte Carlo runs
    )


def roc(scale: int) -> Race:
    y, score = _scores(1_000_000 * scale)
    return Race(
        lambda: lk.evaluation.roc(y, score).auc,
        lambda: roc_curve(y, score),
        lambda ours, peer: _close(ours, auc(*peer[:2]), 1e-12),
    )


def bootstrap_auc(scale: int) -> Race:
    y, score = _scores(10_000 * scale)

    def ours() -> tuple[float, float]:
        interval = lk.evaluation.auc_interval(y, score, method="bootstrap", n_resamples=2000, rng=0)
        return interval.low, interval.high

    def statistic(negative: Any, positive: Any) -> float:
        return float(
            roc_auc_score(np.repeat([0, 1], [len(negative), len(positive)]), np.r_[negative, positive])
        )

    def peer() -> Any:
        classes = score[y == 0], score[y == 1]
        return stats.bootstrap(
            classes, statistic, n_resamples=2000, method="percentile", rng=1
        ).confidence_interval

    return Race(ours, peer, lambda ours, peer: _close(ours, peer, 0.002))  # two Monte Carlo runs


# The work, its peer, how many times faster lecturekit should be, and the race at a multiple of that size.
WORKLOADS: list[tuple[str, str, float, Callable[[int], Race]]] = [
    ("Least squares with LOO residuals, 2,000 x 20", "`RidgeCV`, one alpha", 1.3, least_squares),
    ("Logistic regression with standard errors, 20,000 x 20", "`LogisticRegression`", 1, logistic),
    ("LOO for degrees 0 to 15, N = 200", "16 `RidgeCV` fits", 30, polynomial_loo),
    ("LOO for k = 1 to 50, N = 2,000", "10-fold `GridSearchCV`", 100, knn_loo),
    ("Best subsets of every size, 200 x 15", "a `np.linalg.lstsq` loop", 20, best_subsets),
    ("Bias and variance, 1,000 sets of 50", "a `np.polyfit` loop", 8, bias_variance),
    ("ROC and AUC, a million scores", "`roc_curve` alone", 2.5, roc),
    ("Bootstrap AUC, 2,000 resamples of 10,000", "`scipy.stats.bootstrap`", 40, bootstrap_auc),
]
