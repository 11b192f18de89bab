"""Fit on some cases, test on the others, and pool the losses."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._learners import check_learner, draw_seed, seeded_clone
from .._parallel import parallel_map
from .._results import Result
from .._validation import Floats, Integers, Seed, as_rng, read_only
from ._cases import Cases, as_cases
from ._folds import Split, Splits, make_splits
from ._losses import Judge, Loss, Scored, make_judge


@dataclass(frozen=True, eq=False)
class CrossValidation(Result):
    """A learner's losses on cases that it was not trained on, made by `cross_validate`.

    Attributes
    ----------
    error : float
        The mean loss over all the tested cases. With unequal folds this is not the mean of ``fold_errors``.
    std_error : float
        The standard deviation of ``fold_errors`` over the root of their number; NaN for a single split. It
        treats the folds as independent, which they are not, and so tends to be too small.
    fold_errors : ndarray of shape (K,)
        The mean loss in each fold.
    predictions : ndarray of shape (T,)
        The out-of-fold prediction for each entry of ``rows``.
    losses : ndarray of shape (T,)
        The loss of each prediction.
    rows : ndarray of shape (T,)
        The positions of the tested cases, in increasing order. When each case is tested once, these are 0
        to N - 1 and the predictions line up with y. Holdout skips rows, and repeated folds repeat them.
    probabilities : ndarray of shape (T, classes), or None
        The out-of-fold class probabilities, with ``decide="bayes"``.

    Examples
    --------
    >>> from sklearn.dummy import DummyRegressor
    >>> cross_validate(DummyRegressor(), [0, 1, 2], [2, 4, 6], folds="loo").predictions
    array([5., 4., 3.])
    """

    error: float
    std_error: float
    fold_errors: Floats
    predictions: NDArray[Any] = field(repr=False)
    losses: Floats = field(repr=False)
    rows: Integers = field(repr=False)
    probabilities: Floats | None = field(repr=False)


def cross_validate(
    learner: Any,
    X: Any,
    y: ArrayLike,
    *,
    folds: Any = 10,
    loss: Loss = None,
    decide: str = "predict",
    groups: ArrayLike | None = None,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> CrossValidation:
    """Estimate a learner's error on new cases by refitting it without each fold in turn.

    Parameters
    ----------
    learner : scikit-learn estimator
        It is copied, never fitted itself. Put every step that learns from data into a pipeline with it.
    X : array_like, DataFrame or sparse matrix with N rows
        The inputs. A flat list of numbers is N cases of one input. For a learner that takes precomputed
        distances or a kernel, it is N by N.
    y : array_like of shape (N,)
        The outputs or labels.
    folds : int, "loo", scikit-learn splitter, or list of (train, test) rows
        A count deals shuffled cases into that many folds, stratified for a classifier. ``"loo"`` leaves out
        one case at a time. For holdout, pass ``ShuffleSplit(1, test_size=...)``.
    loss : {"squared", "zero_one", "log"}, matrix or callable, optional
        The default is 0-1 loss for a classifier and squared loss otherwise. The log loss is minus the
        logarithm of the true class's probability, which is taken to be at least 0.001. A matrix is indexed
        [true, decided], with the classes in sorted order. A function takes the true and the predicted
        values and returns a loss for each case.
    decide : {"predict", "bayes"}
        Whether to take the learner's own predictions, or the decisions of least expected loss under its
        ``predict_proba``. The latter are given as column numbers of the loss matrix, which may include doubt.
    groups : array_like of shape (N,), optional
        Cases with the same label stay on the same side of every split. A count or ``"loo"`` then deals
        whole groups, without stratifying.
    rng : int or numpy.random.Generator, optional
        Shuffles the folds, and seeds any learner or splitter whose ``random_state`` is None.
    n_jobs : int, optional
        Workers, on whichever joblib backend is active. The result does not depend on it.

    Returns
    -------
    CrossValidation

    Raises
    ------
    ValueError
        If there are more folds than cases, or the learner fails or predicts NaN in any fold.

    Examples
    --------
    >>> import lecturekit as lk
    >>> x, y = [0, 1, 2, 3, 4, 5], [1, 3, 2, 5, 4, 8]
    >>> round(cross_validate(lk.regression.Polynomial(1), x, y, folds="loo").error, 3)
    2.739
    """
    check_learner(learner)
    cases, generator = as_cases(X, y, groups, [learner]), as_rng(rng)
    judge = make_judge([learner], cases, loss, decide)
    splits = make_splits(folds, cases, generator, stratify=judge.classes is not None, name="folds")
    return validate({"The learner": learner}, cases, splits, judge, generator, n_jobs)[0]


def validate(
    learners: Mapping[str, Any],
    cases: Cases,
    splits: Splits,
    judge: Judge,
    rng: np.random.Generator,
    n_jobs: int | None,
) -> list[CrossValidation]:
    """Run every learner on the same folds with the same seeds. The keys name them in errors."""
    seeds, K = [draw_seed(rng) for _ in range(len(splits))], len(splits)
    tasks = (
        (learner, seeds[k], cases, split, judge, f"{name} failed in fold {k + 1} of {K}")
        for name, learner in learners.items()
        for k, split in enumerate(splits)
    )
    scored = iter(list(parallel_map(_one_fold, tasks, total=K * len(learners), n_jobs=n_jobs)))
    return [pool(splits, islice(scored, K)) for _ in learners]


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Say where a learner failed. Skipping the fold would flatter it, so the error always goes on up."""
    try:
        yield
    except Exception as error:
        raise ValueError(f"{failure}: {error}") from error


def _one_fold(learner: Any, seed: int, cases: Cases, split: Split, judge: Judge, failure: str) -> Scored:
    train, test = cases.split(*split)
    with explained(failure):
        model = seeded_clone(learner, seed)
        train.fit(model)
        return judge.score(model, test)


def pool(splits: Splits, scored: Iterable[Scored]) -> CrossValidation:
    """Put the folds' results back into the order of the cases."""
    predictions, losses, probabilities = zip(*scored, strict=True)
    rows = np.concatenate([test for _, test in splits])
    order = np.argsort(rows, kind="stable")
    fold_errors = np.array([fold.mean() for fold in losses])
    return CrossValidation(
        error=float(np.concatenate(losses)[order].mean()),
        std_error=float(fold_errors.std(ddof=1) / np.sqrt(len(losses))) if len(losses) > 1 else np.nan,
        fold_errors=read_only(fold_errors),
        predictions=read_only(np.concatenate(predictions)[order]),
        losses=read_only(np.concatenate(losses)[order]),
        rows=read_only(rows[order]),
        probabilities=None if probabilities[0] is None else read_only(np.concatenate(probabilities)[order]),
    )
