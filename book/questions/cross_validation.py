"""Questions on cross-validation."""

import numpy as np
from numpy.random import Generator

from lecturekit import regression, selection
from lecturekit.questions import Choice, Number, Parts, lecture, table

question = lecture("05_selection/02_cross_validation")


@question("Taking turns", level=1)
def two_folds_by_hand(rng: Generator) -> Number:
    y = rng.integers(1, 13, (2, 2))
    held, means = [np.array([0, 1]), np.array([2, 3])], y.mean(axis=1)
    result = selection.cross_validate(
        regression.Polynomial(0), range(4), y.ravel(), folds=[(held[1], held[0]), (held[0], held[1])]
    )
    return Number(
        f"A learner predicts the mean of its training outputs. One fold holds the outputs {y[0, 0]} and {y[0, 1]}, and the other holds "
        f"{y[1, 0]} and {y[1, 1]}. What is the cross-validated mean squared error?",
        answer=result.error,
        digits=2,
        solution=f"The first fold is predicted by {means[1]:g}, and the second by {means[0]:g}. The squared errors are "
        + ", ".join(f"{loss:g}" for loss in result.losses.round(6))
        + ". Average them.",
        mistakes={
            "That is the training error of the overall mean.": y.var(),
            "Each fold must be predicted from the other.": y.var(axis=1).mean(),
        },
    )


@question("Second reading: Leave-one-out for the price of one fit", level=2)
def from_residuals_and_leverages(rng: Generator) -> Parts:
    x, y = np.array([0, 1, 2, 3]), rng.integers(1, 10, 4)
    fit = regression.least_squares(x, y)
    e, h = fit.residuals.round(6) + 0, fit.leverage.round(6)
    criteria = selection.criteria(fit)
    return Parts(
        "A straight line with an intercept has been fitted to four cases."
        + table(["Case", *"ABCD"], [["Residual", *e], ["Leverage", *h]]),
        [
            Number(
                "What is its leave-one-out mean squared error?",
                answer=criteria.loo,
                digits=2,
                solution="Divide each residual by one minus its leverage, to get "
                + ", ".join(f"${value:.4f}$" for value in e / (1 - h))
                + ". Average their squares.",
                mistakes={
                    "That is the training error.": np.mean(e**2),
                    "Divide before squaring, so that the factor is squared too.": np.mean(e**2 / (1 - h)),
                },
            ),
            Number(
                "What is its GCV?",
                answer=criteria.gcv,
                digits=2,
                solution=f"Replace every leverage by their mean, one half. The training error is {np.mean(e**2):g}, and it is divided by $(1/2)^2$.",
                mistakes={
                    "That is leave-one-out, with each case's own leverage.": criteria.loo,
                    "The factor is squared.": 2 * np.mean(e**2),
                },
            ),
        ],
    )


@question("Second reading: Leave-one-out for the price of one fit", level=1)
def pooled_or_averaged(rng: Generator) -> Number:
    sizes, wrong = (
        np.array([10 * rng.integers(6, 12), 10 * rng.integers(3, 6), 10]),
        rng.integers([3, 3, 3], [12, 10, 7]),
    )
    return Number(
        "A classifier is cross-validated with one hospital in each fold."
        + table(["Hospital", "Patients", "Misclassified"], zip("ABC", sizes, wrong, strict=True))
        + "What is the pooled error rate?",
        answer=wrong.sum() / sizes.sum(),
        solution=f"Pooling counts every patient once: ${wrong.sum()}/{sizes.sum()}$.",
        mistakes={
            "That is the mean of the folds' rates, which gives extra weight to patients in small folds.": np.mean(
                wrong / sizes
            )
        },
    )


@question("What does it estimate?", level=3)
def the_pessimism_of_few_folds(rng: Generator) -> Number:
    K, each, noise, cost = (
        rng.choice([2, 3, 4, 5]),
        5 * rng.integers(2, 9),
        rng.integers(1, 5),
        10 * rng.integers(2, 13),
    )
    N = K * each
    return Number(
        f"On some problem the noise has variance {noise}, and a learner trained on $m$ cases has a MISE of ${cost}/m$. What is the expected value "
        f"of its cross-validated squared error, with {N} cases in {K} equal folds?",
        answer=noise + cost / (N - each),
        digits=2,
        solution=f"Each fit is trained on {N - each} cases, and is compared with noisy outputs: ${noise} + {cost}/{N - each}$.",
        mistakes={
            "Each fit sees fewer than all of the cases.": noise + cost / N,
            "Held-out outputs are noisy, so add the noise variance.": cost / (N - each),
        },
    )


@question("Folds must imitate the future", level=2)
def which_folds(rng: Generator) -> Choice:
    designs = {
        "Group them by person": "each person's rows resemble each other, and the future holds new people",
        "Order them by date": "the model will be trained on the past and used on what follows",
        "Stratify them by class": "the rows are independent, but one class is so rare that a fold could lack it",
        "Leave out one row at a time": "the rows are independent and very few",
    }
    studies = [
        "Each of {n} patients gave ten X-rays on one day. A classifier will be used on new patients.",
        "A shop has its total sales for each of the last {n} weeks. A model will forecast the coming weeks.",
        "Of {n} unrelated firms, only ten went bankrupt. You can afford five fits of a classifier for other such firms.",
    ]
    k, names = rng.integers(3), list(designs)
    return Choice(
        studies[k].format(n=50 * rng.integers(4, 12)) + " How should the folds be cut?",
        right=names[k],
        wrong={
            name: f"That suits data in which {when}." for name, when in designs.items() if name != names[k]
        },
        solution=f"The folds must imitate real use. Here {designs[names[k]]}.",
    )
