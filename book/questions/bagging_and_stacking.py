"""Questions on the bootstrap, bagging and stacking."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("06_combining/02_bagging_and_stacking")


@question("The bootstrap", level=1)
def members_that_miss_a_case(rng: Generator) -> Number:
    N, M = rng.integers(3, 9), 10 * rng.integers(2, 21)
    missed = (1 - 1 / N) ** N
    return Number(
        f"A learner is bagged on a training set of only {N} cases, with {M} members. How many members are expected not to have seen the first case?",
        answer=M * missed,
        digits=1,
        solution=f"A bootstrap sample makes {N} independent draws, so it misses the case with probability $({N - 1}/{N})^{N} = {missed:.4f}$. "
        rf"Among {M} members we expect ${M} \times {missed:.4f} = {M * missed:.1f}$.",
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
        solution=f"Only the members whose samples lack A may predict it. They say {', '.join(map(str, predictions[unseen]))}, with mean {predictions[unseen].mean():.4f}. "
        f"Its squared distance from {output} is {(predictions[unseen].mean() - output) ** 2:.2f}.",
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
                solution=r"The mean of $M$ trees has variance $\rho v + (1 - \rho)v/M$, since only the unshared part is averaged away. "
                rf"Here that is ${apart} \times {w} + {1 - apart:g} \times {w}/{M} = {apart * w + (1 - apart) * w / M:.2f}$.",
                mistakes={"The trees are correlated, so only part of their variance is divided.": w / M},
            ),
            Number(
                "With endless trees of each kind, what is the variance of bagging minus that of the forest?",
                answer=rho * v - apart * w,
                digits=2,
                solution=rf"With endless trees only the floor $\rho v$ remains. It is ${rho} \times {v} = {rho * v:g}$ for bagging and ${apart} \times {w} = {apart * w:g}$ for the forest. "
                f"The difference is ${rho * v - apart * w:.2f}$.",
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
        solution=f"Use the out-of-fold errors, $a = ({', '.join(map(str, first))})$ and $b = ({', '.join(map(str, second))})$. The stack's errors are $b + w(a - b)$, and their sum of squares is least at "
        rf"$w = -b^\top(a - b)/\|a - b\|^2 = {-(second @ gap)}/{gap @ gap} = {weight:.3f}$.",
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
        solution="Averaging over resamples lowers variance and leaves bias. So look for the learner whose fit moves most when a few cases change. That is the deep tree, whose error is nearly all variance.",
    )


@question("Bagging", level=3)
def bagging_a_median(rng: Generator) -> Parts:
    low, middle, high = rng.integers([1, 6, 25], [6, 12, 60])
    bagged = (7 * low + 13 * middle + 7 * high) / 27
    return Parts(
        f"A training set has the outputs {low}, {middle} and {high}. A learner ignores the inputs, and predicts the median of the outputs that it is given. "
        "It is bagged with endlessly many members.",
        [
            Written(
                "Show that a member predicts the smallest output with probability $7/27$, and find the probabilities of the other two.",
                solution=r"The median of three draws is the smallest output when that is drawn at least twice. This has probability $3(1/3)^2(2/3) + (1/3)^3 = 7/27$. "
                "By symmetry the largest has $7/27$ too, which leaves $13/27$ for the middle one.",
                scheme={
                    "Says that the smallest must be drawn at least twice in three draws with replacement.": 1,
                    "Adds $6/27$ and $1/27$.": 1,
                    "Finds $7/27$ for the largest and $13/27$ for the middle.": 1,
                },
            ),
            Number(
                "What is the bagged prediction?",
                answer=bagged,
                digits=2,
                solution="The mean of endless members is the expected prediction of one. Weighting each output by its probability gives "
                rf"$(7 \times {low} + 13 \times {middle} + 7 \times {high})/27 = {bagged:.2f}$.",
                mistakes={
                    "That is the learner without bagging.": middle,
                    "The middle output is the median more often than the others.": (low + middle + high) / 3,
                },
            ),
            Written(
                "A colleague says: “More members never raise the expected squared error, so bagging can never be worse than the original learner.” "
                "Which half is right? Explain, supposing that the largest output here is a typing error.",
                solution="The first half is right. The members are identically distributed, so more of them leave the bias alone and lower the variance that resampling adds. "
                "But that compares the ensemble with one *bootstrap* member, and not with the fit to the original sample. The original median ignores how large the error is, "
                "while the bagged one gives it the weight $7/27$, and can be made as bad as we like.",
                scheme={
                    "Accepts the first half: more members keep the bias and lower the variance.": 1,
                    "Says that this compares with a bootstrap member, and not with the original learner.": 2,
                    "Says that the bagged prediction follows the wrong output, and the original does not.": 1,
                },
            ),
        ],
    )


@question("Stacking", level=2)
def repair_a_stack(rng: Generator) -> Written:
    return Written(
        f"An analyst fits ridge regression, a random forest and one nearest neighbour to {50 * rng.integers(6, 30)} independent cases with distinct inputs. "
        "She regresses the outputs on the three columns of fitted values, with no intercept and no negative weights, and reports that regression's mean squared residual "
        "as the error of the stack. Which weights and which error will she get, and why? Describe how the weights should be learned, how a new case is then "
        "predicted, and how to estimate the stack's error. When would you expect it to beat the best single learner clearly?",
        solution="One nearest neighbour reproduces every training output, so it gets the weight 1, the others get 0, and the reported error is zero. Fitted "
        "values reward a learner for its training error.\n\n"
        "Cross-validate the three on the same folds, and regress the outputs on their out-of-fold predictions. Refit each to all the cases, and "
        "predict a new case by the weighted sum. The residual of that regression is still a training error for the weights, so assess the "
        "whole procedure on a test set or in an outer loop of folds. A clear gain needs members that are good at different things, so that their errors differ.",
        scheme={
            "Gives all the weight to the neighbour, with an error of zero, because it reproduces the outputs.": 2,
            "Learns the weights from out-of-fold predictions.": 2,
            "Refits the learners to all the cases, and takes the weighted sum.": 1,
            "Assesses the stack on cases that played no part in the weights or the members.": 2,
            "Says that a clear gain needs good members whose errors differ.": 1,
        },
    )
