"""Questions on selection, the winner's curse and leaks."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from lecturekit import plots
from lecturekit.questions import Choice, Drawing, Number, Parts, Written, lecture, require

question = lecture("05_selection/03_choosing_a_winner")


@question("Winner takes all", level=2)
def one_standard_error(rng: Generator) -> Number:
    best, floor, error = rng.integers(4, 7), rng.integers(2, 6), rng.choice([1.5, 2.5])
    scores = floor + np.concatenate(
        [np.cumsum(rng.integers(1, 4, best - 1))[::-1], [0], np.cumsum(rng.integers(1, 3, 7 - best))]
    )
    chosen = 1 + int(np.argmax(scores <= floor + error))
    require(chosen != best)

    def draw() -> Axes:
        ax = plots.axes(
            size=(4.6, 3.4), xlabel="depth", ylabel="cross-validated error", yticks=range(scores.max() + 2)
        )
        ax.plot(range(1, 8), scores, "o-", color=plots.colors.VALIDATION)
        ax.grid()
        return ax

    return Number(
        f"The figure shows the cross-validated error of trees of each depth. The least error has a standard error of {error}. Which depth does "
        "the one-standard-error rule choose?",
        drawing=Drawing(draw, f"For depths 1 to 7 the errors are {', '.join(map(str, scores))}."),
        answer=chosen,
        digits=0,
        solution="The rule takes the simplest candidate within one standard error of the best. "
        f"The least error is {floor}, at depth {best}, so the limit is ${floor} + {error} = {floor + error}$. The shallowest tree under it has depth {chosen}.",
        mistakes={
            "That has the least error. The rule takes the simplest candidate that is near it.": best,
            "That tree is above the limit.": chosen - 1,
        },
    )


@question("Nested cross-validation", level=1)
def count_the_fits(rng: Generator) -> Number:
    S, inner, outer = rng.integers(4, 21), rng.integers(3, 6), rng.choice([6, 8, 10])
    return Number(
        f"Nested cross-validation assesses a choice among {S} candidates, with {inner} inner folds and {outer} outer ones. How many fits does "
        "the assessment make, not counting the search for the final model?",
        answer=outer * (S * inner + 1),
        digits=0,
        solution=rf"Each outer fold runs a whole contest, which takes ${S} \times {inner} = {S * inner}$ fits, and one more to refit its winner. "
        rf"There are {outer} outer folds, so the total is ${outer} \times {S * inner + 1} = {outer * (S * inner + 1)}$.",
        mistakes={
            "Each contest also refits its winner.": outer * S * inner,
            "Only the winner of each contest is refitted.": outer * S * (inner + 1),
        },
    )


@question("The winner's curse", level=3)
def the_luckiest_of_many(rng: Generator) -> Parts:
    S, truth, luck = rng.integers(3, 7), rng.integers(4, 9) / 20, rng.integers(4, 11) / 100
    unlucky = 0.5**S
    return Parts(
        f"Each of {S} classifiers has a true error rate of {truth}. Independently of the others, each one's validation score is too high by {luck} "
        "or too low by that much, with equal chance. The one with the least score wins.",
        [
            Number(
                "What is the winner's expected validation score?",
                answer=truth - luck + 2 * luck * unlucky,
                digits=4,
                solution=f"The least score is a lucky one, {truth - luck:g}, unless all {S} are unlucky. That has probability $1/{2**S}$, and raises it by {2 * luck:g}. "
                f"So its mean is ${truth - luck:g} + {2 * luck:g}/{2**S} = {truth - luck + 2 * luck * unlucky:.4f}$.",
                mistakes={"Each score is unbiased, but the least of them is not.": truth},
            ),
            Number(
                "What is the winner's expected error rate on a fresh test set?",
                answer=truth,
                solution="Luck on the validation cases does not carry over. Every classifier has the same true error, and so has the winner.",
                mistakes={
                    "That is its expected validation score, which includes the luck that made it win.": truth
                    - luck
                    + 2 * luck * unlucky
                },
            ),
        ],
    )


@question("The winner's curse", level=2)
def a_perfect_score_by_chance(rng: Generator) -> Number:
    N, S = rng.integers(6, 11), 10 * rng.integers(3, 31)
    return Number(
        f"Each of {S} classifiers guesses at random between two classes, independently of the others. All are scored on the same {N} cases. "
        "What is the probability that at least one makes no mistake?",
        answer=1 - (1 - 0.5**N) ** S,
        solution=f"Find first the chance that none is perfect. One classifier is perfect with probability $1/2^{{{N}}} = 1/{2**N}$, so by independence none is with "
        f"probability $(1 - 1/{2**N})^{{{S}}} = {(1 - 0.5**N) ** S:.4f}$. One minus that is {1 - (1 - 0.5**N) ** S:.3f}.",
        mistakes={
            "That is the chance for one classifier named in advance.": 0.5**N,
            "Adding the chances counts twice the runs in which several are perfect.": S * 0.5**N,
        },
    )


@question("Three thousand candidates", level=2)
def find_the_leak(rng: Generator) -> Choice:
    return Choice(
        "A study has few positive cases. It converts units, removes a column of serial numbers, copies each positive case four times to balance the "
        "classes, and then cross-validates one nearest neighbour on shuffled folds. Which step makes its error look far too good?",
        right="Copying the positive cases",
        wrong={
            "Converting the units": "A fixed conversion learns nothing from the cases.",
            "Removing the column of serial numbers": "That needs no label, and removes a possible leak.",
            "Using only one nearest neighbour": "It may overfit, but honest folds would show that.",
        },
        solution="A held-out positive nearly always has an exact copy in the training set. Balancing belongs inside the folds.",
    )


@question("Nested cross-validation", level=3)
def referee_a_study(rng: Generator) -> Written:
    patients, proteins, kept, settings = rng.integers([8, 2, 2, 3], [20, 9, 7, 10]) * [5, 1000, 5, 10]
    return Written(
        f"You are refereeing a paper. “We measured {proteins} proteins in {patients} patients, of whom a fifth relapsed. We kept the {kept} proteins "
        f"most correlated with relapse. We then scored {settings} settings of a classifier by five-fold cross-validation. The best has an error rate of about "
        f"{rng.integers(13, 18)}%, which is what new patients can expect.” Give two separate reasons why that figure is optimistic, and say what it "
        "should be compared with. Then set out an analysis of the same data that gives an honest figure and a final model, and a check that would expose a leak.",
        solution="The proteins were chosen with every label, so the held-out patients helped to pick the inputs that predict them. Among thousands, "
        "some do so by chance. Secondly, the least of many noisy scores is selected for luck as well as for low error. And always predicting "
        "no relapse errs on only 20%, so the claimed gain is small even before these biases.\n\n"
        "Put the choice of proteins and the classifier in one pipeline. Set aside each outer fold in turn, choose the setting by inner "
        "cross-validation of that pipeline on the rest, refit the winner, and predict the fold. Report the error of those predictions. For the final "
        "model, run the search once on all the patients. As a check, repeat everything on shuffled labels, where it should not beat the constant rule on average.",
        scheme={
            "Says that choosing the proteins used the labels of the held-out patients.": 2,
            "Says that the best of many scores is optimistic, having been selected for luck.": 2,
            "Compares with always predicting no relapse, which errs on 20%.": 1,
            "Chooses the proteins afresh from each training set.": 1,
            "Chooses the setting on inner folds, and reports the error on outer folds.": 2,
            "Gets the final model by running the search on all the patients.": 1,
            "Repeats the whole analysis on shuffled labels, expecting no skill.": 1,
        },
    )
