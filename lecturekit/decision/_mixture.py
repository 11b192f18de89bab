"""A classification problem whose posterior and Bayes risk are known."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._validation import (
    Floats,
    Integers,
    Seed,
    as_array,
    as_count,
    as_covariance,
    as_indices,
    as_inputs,
    as_loss,
    as_priors,
    as_rng,
    check_memory,
    check_paired,
    read_only,
)
from ..probability import MonteCarloMean, monte_carlo_mean
from ._gaussians import Gaussians
from ._lattice import sliver_mass, spread
from ._quadrature import QUICK, THOROUGH, Effort, decision_probabilities
from ._rules import bayes_decision, zero_one_loss

Predict: TypeAlias = Callable[[Floats], ArrayLike]

_DRAWS = 250_000
_LATTICE = 150_000
_RAGGED = 1e-3  # the mass in slivers beyond which tracing a rule's boundaries is the less accurate way
_VALUES_AT_ONCE = 500_000


class GaussianMixtureProblem:
    """A classification problem in which each class is an equal mixture of Gaussians.

    Parameters
    ----------
    means : array_like of shape (M, n)
        The centres of the M components. A flat list is a problem with one input.
    labels : array_like of shape (M,)
        The class of each component, from 0 to K - 1.
    covariance : float or array_like of shape (n, n) or (M, n, n)
        One variance (not a standard deviation) for every input, one matrix for every component, or one
        matrix each. A flat list of M numbers is one variance each.
    priors : array_like of shape (K,), optional
        The probability of each class; equal by default.

    Notes
    -----
    With one or two inputs, risks come from quadrature. For losses of about 1, the Bayes risk is right to
    1e-9 with one input and to 2e-5 with two.

    With more inputs, risks are averages over 250,000 draws, the same ones in every call. Their standard
    error is at most 0.001 times the range of the loss; ``estimate_risk`` reports it.

    Examples
    --------
    >>> from lecturekit.decision import GaussianMixtureProblem
    >>> problem = GaussianMixtureProblem([-1, 1], [0, 1], 1, priors=[2 / 3, 1 / 3])
    >>> problem
    GaussianMixtureProblem(inputs=1, components=2, priors=[0.6667, 0.3333])
    >>> round(problem.bayes_risk(), 6)
    0.144953
    """

    def __init__(
        self, means: ArrayLike, labels: ArrayLike, covariance: ArrayLike, priors: ArrayLike | None = None
    ) -> None:
        self._means = read_only(as_inputs(means, "means"))
        self._labels = read_only(as_indices(labels, "labels"))
        check_paired(means=means, labels=labels)
        classes = np.unique(self._labels)
        if len(classes) < 2 or classes[-1] != len(classes) - 1:
            raise ValueError(
                f"labels must number two or more classes 0, 1, ... with none skipped, not {classes.tolist()}."
            )
        equal = np.full(len(classes), 1 / len(classes))
        self._priors = read_only(equal if priors is None else as_priors(priors, "priors", len(classes)))
        self._covariances = read_only(_one_matrix_each(covariance, *self._means.shape))

        # A class with prior zero is left out, so that it cannot dominate the tails.
        weights = (self._priors / np.bincount(self._labels))[self._labels]
        occurs = weights > 0
        self._gaussians = Gaussians(self._means[occurs], self._covariances[occurs])
        self._weights, self._classes = weights[occurs], self._labels[occurs]
        self._joint = np.eye(len(classes))[self._classes] * self._weights[:, None]  # P(component, class)

    @property
    def means(self) -> Floats:
        """The components' centres, shape (M, n)."""
        return self._means

    @property
    def labels(self) -> Integers:
        """The components' classes, shape (M,)."""
        return self._labels

    @property
    def covariances(self) -> Floats:
        """The components' covariance matrices, shape (M, n, n)."""
        return self._covariances

    @property
    def priors(self) -> Floats:
        """The classes' probabilities, shape (K,)."""
        return self._priors

    def with_priors(self, priors: ArrayLike) -> Self:
        """Give the problem with the same classes in other proportions.

        Examples
        --------
        >>> GaussianMixtureProblem([-1, 1], [0, 1], 1).with_priors([0.9, 0.1]).posterior(0)
        array([[0.9, 0.1]])
        """
        return type(self)(self._means, self._labels, self._covariances, priors)

    def keep_inputs(self, indices: ArrayLike) -> Self:
        """Give the problem faced by someone who sees only these inputs, counted from 0.

        Examples
        --------
        >>> problem = GaussianMixtureProblem([[0, -1], [0, 1]], [0, 1], 1)
        >>> round(problem.keep_inputs([0]).bayes_risk(), 6)
        0.5
        """
        kept = as_indices(indices, "indices", below=self._means.shape[1])
        if np.asarray(indices).dtype == bool or len(set(kept)) < len(kept):
            raise ValueError("indices must list the position of each input to keep, once, as in [0, 2].")
        return type(self)(
            self._means[:, kept], self._labels, self._covariances[:, kept][:, :, kept], self._priors
        )

    def sample(self, size: int, *, rng: Seed = None) -> tuple[Floats, Integers]:
        """Draw independent cases: inputs X of shape (size, n), and classes y of shape (size,).

        Examples
        --------
        >>> X, y = GaussianMixtureProblem([-1, 1], [0, 1], 1).sample(5, rng=0)
        >>> X.shape, y.shape
        ((5, 1), (5,))
        """
        size, generator = as_count(size, "size"), as_rng(rng)
        check_memory(size * (3 * self._means.shape[1] + 2), f"size={size}")
        components = generator.choice(len(self._weights), size, p=self._weights)
        return self._gaussians.draw(components, generator), self._classes[components]

    def joint_density(self, X: ArrayLike) -> Floats:
        """Give P(k) p(x | k) for each row of X and each class, shape (N, K).

        Examples
        --------
        >>> GaussianMixtureProblem([-1, 1], [0, 1], 1).joint_density([1]).round(4)
        array([[0.027 , 0.1995]])
        """
        return np.exp(self._gaussians.log_density(self._as_inputs(X))).T @ self._joint

    def posterior(self, X: ArrayLike) -> Floats:
        """Give P(k | x) for each row of X and each class, shape (N, K).

        Examples
        --------
        >>> GaussianMixtureProblem([-1, 1], [0, 1], 1).posterior([0, 1, 1e30]).round(3)
        array([[0.5  , 0.5  ],
               [0.119, 0.881],
               [0.   , 1.   ]])
        """
        log_density = self._gaussians.relative_log_density(self._as_inputs(X))
        # A common factor cancels in Bayes' theorem. Dividing by the largest density prevents 0/0.
        joint = np.exp(log_density - log_density.max(axis=0)).T @ self._joint
        return np.asarray(joint / joint.sum(axis=1, keepdims=True))

    def decide(self, X: ArrayLike, loss: ArrayLike | None = None) -> Integers:
        """Apply the Bayes classifier to each row of X. The default loss is 0-1.

        Examples
        --------
        >>> GaussianMixtureProblem([-1, 1], [0, 1], 1).decide([-2, -0.5, 2], loss=[[0, 1], [10, 0]])
        array([0, 1, 1])
        """
        return np.asarray(bayes_decision(self.posterior(X), loss))

    def outcomes(self, predict: Predict, *, n_actions: int | None = None) -> Floats:
        """Give the confusion matrix that a rule would have on endless data, as probabilities.

        Parameters
        ----------
        predict : callable
            The rule, as for ``risk``.
        n_actions : int, optional
            The number of decisions, A. The default is one per class; with doubt there is one more.

        Returns
        -------
        ndarray of shape (K, A)
            P(true, decided). The whole matrix sums to one.

        Examples
        --------
        >>> GaussianMixtureProblem([-1, 1], [0, 1], 1).outcomes(lambda X: X[:, 0] > 1).round(4)
        array([[0.4886, 0.0114],
               [0.25  , 0.25  ]])
        """
        n_actions = len(self._priors) if n_actions is None else as_count(n_actions, "n_actions", maximum=1000)
        return self._outcomes(predict, n_actions, QUICK)

    def risk(self, predict: Predict, loss: ArrayLike | None = None) -> float:
        """Give the expected loss of any rule on a new case.

        Parameters
        ----------
        predict : callable
            Takes inputs of shape (N, n) and returns N decisions, each a column number of the loss matrix.
            The ``predict`` method of a fitted scikit-learn classifier is one.
        loss : array_like of shape (K, A), optional
            Indexed [true, decided]. The default, 0-1 loss, gives the error rate.

        Returns
        -------
        float
            With two inputs, an error rate is right to about 2e-5 if the rule's boundary is smooth, and to
            about 0.001 if it is as ragged as that of one nearest neighbour or a deep tree. With one input,
            it is right to 1e-9 unless the rule has regions narrower than 0.002 standard deviations.

        Examples
        --------
        >>> round(GaussianMixtureProblem([-1, 1], [0, 1], 1).risk(lambda X: X[:, 0] > 1), 6)
        0.261375
        """
        matrix = self._as_loss(loss)
        return float((matrix * self._outcomes(predict, matrix.shape[1], QUICK)).sum())

    def bayes_risk(self, loss: ArrayLike | None = None) -> float:
        """Give the least risk that any rule can have. The default loss is 0-1.

        Examples
        --------
        >>> round(GaussianMixtureProblem([-1, 1], [0, 1], 1).bayes_risk(), 6)
        0.158655
        """
        matrix = self._as_loss(loss)
        return float(
            (matrix * self._outcomes(partial(self.decide, loss=matrix), matrix.shape[1], THOROUGH)).sum()
        )

    def estimate_risk(
        self,
        predict: Predict | None = None,
        loss: ArrayLike | None = None,
        *,
        size: int = _DRAWS,
        rng: Seed = 0,
    ) -> MonteCarloMean:
        """Estimate a risk by Monte Carlo, with its standard error.

        It averages the conditional risk of the decision over ``size`` random inputs, which varies less than
        the loss itself. Without ``predict`` it estimates the Bayes risk. With more than two inputs, the
        default size and seed give the number that ``risk`` or ``bayes_risk`` returns.

        Examples
        --------
        >>> problem = GaussianMixtureProblem([[-1, 0, 0], [1, 0, 0]], [0, 1], 1)
        >>> result = problem.estimate_risk()
        >>> round(result.estimate, 2), round(result.std_error, 4)
        (0.16, 0.0003)
        """
        matrix, size = self._as_loss(loss), as_count(size, "size")
        check_memory(3 * size, f"size={size}")
        rule = _checked(partial(self.decide, loss=matrix) if predict is None else predict, matrix.shape[1])
        risks = [(self.posterior(X) * matrix.T[rule(X)]).sum(axis=1) for X in self._draws(size, rng)]
        return monte_carlo_mean(np.concatenate(risks))

    def __repr__(self) -> str:
        components, inputs = self._means.shape
        priors = ", ".join(f"{prior:.4g}" for prior in self._priors)
        return f"{type(self).__name__}({inputs=}, {components=}, priors=[{priors}])"

    def _outcomes(self, predict: Predict, n_actions: int, effort: Effort) -> Floats:
        rule, n_inputs = _checked(predict, n_actions), self._means.shape[1]

        def average_over(X: Floats) -> Floats:
            decisions = rule(X)
            return np.array([np.bincount(decisions, p, n_actions) for p in self.posterior(X).T]) / len(X)

        if n_inputs > 2:
            return np.asarray(sum(average_over(X) * len(X) / _DRAWS for X in self._draws(_DRAWS, rng=0)))
        if n_inputs == 2 and effort is QUICK and sliver_mass(self._gaussians, rule, effort.step) > _RAGGED:
            per_component = [average_over(X) for X in spread(self._gaussians, _LATTICE)]
            return np.asarray(np.average(per_component, axis=0, weights=self._weights))
        return self._joint.T @ decision_probabilities(self._gaussians, rule, n_actions, effort)

    def _draws(self, size: int, rng: Seed) -> Iterator[Floats]:
        """Random inputs in batches of bounded size."""
        # A derived seed keeps these cases apart from a training set drawn with the same seed.
        generator = np.random.default_rng(as_rng(rng).integers(2**63))
        batch = max(1, _VALUES_AT_ONCE // max(self._means.shape))
        for start in range(0, size, batch):
            yield self.sample(min(batch, size - start), rng=generator)[0]

    def _as_inputs(self, X: ArrayLike) -> Floats:
        return as_inputs(X, n_inputs=self._means.shape[1])

    def _as_loss(self, loss: ArrayLike | None) -> Floats:
        n_classes = len(self._priors)
        return zero_one_loss(n_classes) if loss is None else as_loss(loss, n_classes=n_classes)


def _one_matrix_each(covariance: ArrayLike, n_components: int, n_inputs: int) -> Floats:
    given = as_array(covariance, "covariance")
    if given.shape == (n_components, 1) and n_inputs == 1:
        given = given[:, 0]
    if given.shape == (n_components,) == (n_inputs,):
        raise ValueError(
            "covariance could be one variance per input or one per component. Pass np.diag(variances) "
            "for the first, or a list of matrices for the second."
        )
    if given.shape in [(), (n_components,)]:
        given = given[..., None, None] * np.eye(n_inputs)
    if given.ndim == 2:
        labelled = covariance if np.ndim(covariance) == 2 else given
        return np.tile(as_covariance(labelled, size=n_inputs), (n_components, 1, 1))
    if given.ndim != 3 or len(given) != n_components:
        raise ValueError(
            f"covariance must be a variance, a {n_inputs} by {n_inputs} matrix, or one of these for each of "
            f"the {n_components} components, but has shape {np.shape(covariance)}."
        )
    return np.array(
        [as_covariance(matrix, f"covariance[{m}]", size=n_inputs) for m, matrix in enumerate(given)]
    )


def _checked(predict: Predict, n_actions: int) -> Callable[[Floats], Integers]:
    """Wrap a rule so that anything but one valid decision per case is reported."""
    if not callable(predict):
        raise ValueError(
            f"predict must be a function of X, such as model.predict, not {type(predict).__name__}."
        )

    def rule(X: Floats) -> Integers:
        answer = predict(X.copy())  # a rule may standardise its argument in place
        try:
            decisions = as_indices(answer, "predict(X)", below=n_actions)
        except ValueError as error:
            raise ValueError(
                f"{error} Return decisions, not scores; for doubt, pass its loss matrix or n_actions too."
            ) from None
        if len(decisions) != len(X):
            raise ValueError(
                f"predict must return one decision per row of X, but gave {len(decisions)} for {len(X)}."
            )
        return decisions

    return rule
