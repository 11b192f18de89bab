"""What a fitted model says about held-out cases, and what that costs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import is_classifier

from .._learners import offers
from .._validation import Floats, as_distribution, as_labels, as_loss, as_vector, check_choice, encode
from ..decision import bayes_decision
from ._cases import Cases

Loss: TypeAlias = str | ArrayLike | Callable[[NDArray[Any], NDArray[Any]], ArrayLike] | None

_LEAST_PROBABILITY = 0.001  # or one confident mistake could make the log loss infinite


class Scored(NamedTuple):
    predictions: NDArray[Any]
    losses: Floats
    probabilities: Floats | None


@dataclass(frozen=True)
class Judge:
    loss: Any  # "squared", "zero_one", "log", a matrix or a function
    bayes: bool
    classes: NDArray[Any] | None  # of the whole data set, since a fold may lack one; None in regression

    @property
    def is_log(self) -> bool:
        return isinstance(self.loss, str) and self.loss == "log"

    def predict(self, model: Any, X: Any) -> tuple[NDArray[Any], Floats | None]:
        """The model's own predictions, or the Bayes decisions and the probabilities behind them."""
        if not (self.bayes or self.is_log):
            return as_labels(model.predict(X), "prediction"), None
        assert self.classes is not None
        probabilities = np.zeros((X.shape[0], len(self.classes)))
        probabilities[:, self._places(model.classes_)] = as_distribution(
            model.predict_proba(X), "predict_proba"
        )
        if self.is_log:
            return self.classes[probabilities.argmax(axis=1)], probabilities
        return np.asarray(bayes_decision(probabilities, self.loss)), probabilities

    def score(self, model: Any, cases: Cases) -> Scored:
        said, probabilities = self.predict(model, cases.X)
        if len(said) != len(cases):
            raise ValueError(f"it made {len(said)} prediction(s) for {len(cases)} case(s).")
        if callable(self.loss):
            losses = self.loss(cases.y, said)
        elif self.is_log and probabilities is not None:
            of_truth = probabilities[np.arange(len(cases)), self._places(cases.y)]
            losses = -np.log(np.maximum(of_truth, _LEAST_PROBABILITY))
        elif isinstance(self.loss, np.ndarray):
            losses = self.loss[self._places(cases.y), said if self.bayes else self._places(said)]
        elif self.loss == "zero_one":
            losses = self._places(cases.y) != self._places(said)
        else:
            losses = (as_vector(cases.y, "y") - as_vector(said, "prediction")) ** 2
        if np.shape(losses) != (len(cases),):
            raise ValueError("loss must return one value for each case, not their mean.")
        return Scored(said, as_vector(losses, "loss"), probabilities)

    def _places(self, labels: NDArray[Any]) -> NDArray[np.intp]:
        assert self.classes is not None
        place = {label: k for k, label in enumerate(self.classes.tolist())}
        try:
            return np.array([place[label] for label in labels.tolist()])
        except KeyError as unknown:
            raise ValueError(f"it predicted {unknown}, which is no class of y. Use a classifier.") from None


def make_judge(learners: Iterable[Any], cases: Cases, loss: Loss, decide: str) -> Judge:
    check_choice(decide, "decide", ["predict", "bayes"])
    learners = list(learners)
    classifiers = [is_classifier(learner) for learner in learners]
    if loss is None:
        if any(classifiers) != all(classifiers):
            raise ValueError("The candidates mix classifiers and regressors. Say which loss they share.")
        loss = "zero_one" if classifiers[0] else "squared"
    if isinstance(loss, str):
        check_choice(loss, "loss", ["squared", "zero_one", "log"])
        if loss == "log" and not (
            all(classifiers) and all(offers(each, "predict_proba") for each in learners)
        ):
            raise ValueError("loss='log' needs classifiers that have predict_proba.")
        if loss == "squared":
            as_vector(cases.y, "y")

    needs_classes = loss == "zero_one" if isinstance(loss, str) else not callable(loss)
    classes = encode(cases.y, "y")[0] if needs_classes or all(classifiers) else None
    if classes is not None and needs_classes and not isinstance(loss, str):
        loss = as_loss(loss, n_classes=len(classes), classes=classes)
        if loss.shape[1] != len(classes) and decide != "bayes":
            raise ValueError("loss has decisions that are not classes, such as doubt. Pass decide='bayes'.")
    if decide == "bayes":
        probabilistic = all(offers(learner, "predict_proba") for learner in learners)
        if classes is None or not needs_classes or not probabilistic:
            raise ValueError("decide='bayes' needs predict_proba, and 0-1 loss or a loss matrix.")
        loss = 1 - np.eye(len(classes)) if isinstance(loss, str) else loss
    return Judge(loss, decide == "bayes", classes)
