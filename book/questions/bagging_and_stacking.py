"""Questions on the bootstrap, bagging and stacking."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("06_combining/02_bagging_and_stacking")


@question("The bootstrap", level=1)
def members_that_miss_a_case(rng: Generator) -> Number:
    N, M = rng.integers(3, 9), 10 * rng.integers(2, 21)
    missed = (1 - 1 / N) ** N
    return Number(
        f"A learner is bagged on a training set of only {N} cases, with {M} members. How many members are expected not to have seen the first case?",
        answer=M * missed,
        digits=1,
        solution=f"A case escapes all {N} draws with probability $({N - 1}/{N})^{N} = {missed:.4f}$. Multiply by {M}.",
        mistakes={
            "That many have seen it.": M * (1 - missed),
            "The limit $1/e$ is for large training sets. Use the exact probability.": M / np.e,
        },
    )


@question("Validation at no cost", level=2)
def out_of_bag(rng: Generator) -> Number:
    samples, predictions, output = (
        np.sort(rng.integers(5, size=(5, 5))),
        rng.integers(5, 25, 5),
        rng.integers(8, 20),
    )
    unseen = ~(samples == 0).any(axis=1)
    require(2 <= unseen.sum() <= 3)
    return Number(
        "Five members were trained on bootstrap samples of the cases A to E."
        + table(
            ["Bootstrap sample", "Prediction for A"],
            [
                [" ".join("ABCDE"[i] for i in rows), value]
                for rows, value in zip(samples, predictions, strict=True)
            ],
        )
        + f"The output of A is {output}. What is its out-of-bag squared error?",
        answer=(predictions[unseen].mean() - output) ** 2,
        digits=2,
        solution=f"The members that did not see A predict {', '.join(map(str, predictions[unseen]))}. Their mean is {predictions[unseen].mean():.4f}. Square its distance from {output}.",
        mistakes={
            "Use only the members that never saw A.": (predictions.mean() - output) ** 2,
            "Average the predictions first, and then square the error.": np.mean(
                (predictions[unseen] - output) ** 2
            ),
        },
    )


@question("Making the trees disagree", level=2)
def a_handicap_that_pays(rng: Generator) -> Parts:
    v, rho, worse, apart, M = (
        rng.integers(8, 15),
        rng.integers(5, 8) / 10,
        rng.integers(2, 6),
        rng.integers(2, 5) / 10,
        rng.choice([5, 10, 20]),
    )
    w = v + worse
    return Parts(
        "Trees of two kinds have the same bias. Their variance and the correlation between any two of a kind are:"
        + table(["Kind", "Variance", "Correlation"], [["Bagged", v, rho], ["Forest", w, apart]]),
        [
            Number(
                f"What is the variance of a forest of {M} trees?",
                answer=apart * w + (1 - apart) * w / M,
                digits=2,
                solution=rf"${apart} \times {w} + {1 - apart:g} \times {w}/{M}$.",
                mistakes={"The trees are correlated, so only part of their variance is divided.": w / M},
            ),
            Number(
                "With endless trees of each kind, what is the variance of bagging minus that of the forest?",
                answer=rho * v - apart * w,
                digits=2,
                solution=rf"Only the floors remain: ${rho} \times {v} - {apart} \times {w}$.",
                mistakes={
                    "That compares single trees.": -worse,
                    "Neither variance falls to zero, since each kind's trees are correlated.": 0,
                },
            ),
        ],
    )


@question("Stacking", level=3)
def a_stacking_weight(rng: Generator) -> Number:
    y, first, second, fitted = (
        rng.integers(8, 20, 3),
        rng.integers(-3, 4, 3),
        rng.integers(-4, 5, 3),
        rng.integers(-1, 2, 3),
    )
    gap = first - second
    require(gap.any() and first.any())
    weight = -(second @ gap) / (gap @ gap)
    require(0.1 < weight < 0.9 and (fitted - second).any())
    return Number(
        "A stack predicts $w$ times learner A plus $1 - w$ times learner B."
        + table(
            ["Case", "Output", "A, fitted", "A, out of fold", "B, out of fold"],
            zip(["first", "second", "third"], y, y + fitted, y + first, y + second, strict=True),
        )
        + "Which $w$ does stacking choose under squared error?",
        answer=weight,
        solution=f"Use the out-of-fold errors, $a = ({', '.join(map(str, first))})$ and $b = ({', '.join(map(str, second))})$. The sum of squares of $b + w(a - b)$ is least at "
        rf"$w = -b^\top(a - b)/\|a - b\|^2 = {-(second @ gap)}/{gap @ gap}$.",
        mistakes={
            "Fitted values reward a learner for its training error. Use its out-of-fold predictions.": -(
                second @ (fitted - second)
            )
            / np.sum((fitted - second) ** 2),
            "That is B's weight.": 1 - weight,
        },
    )


@question("Bagging", level=1)
def what_to_bag(rng: Generator) -> Choice:
    return Choice(
        "With a few hundred noisy cases and five inputs, which learner would gain most from bagging?",
        right="A tree grown until each leaf has one case",
        wrong={
            "A linear model fitted by least squares": "It is stable, so its bootstrap fits average to about the original.",
            "The mean of the fifty nearest neighbours' outputs": "It is already an average of many cases, with little variance to remove.",
            "A heavily penalised ridge regression": "Its error is mostly bias, which bagging leaves.",
        },
        solution="Bagging removes variance from unstable learners, and a deep tree's error is nearly all variance.",
    )
