"""Questions on ROC curves and their areas."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator
from scipy import stats

from lecturekit import evaluation, plots
from lecturekit.questions import Choice, Drawing, Number, Parts, Written, lecture, require, table

question = lecture("07_evaluation/02_roc_and_auc")


@question("The area is a probability", level=1)
def counting_pairs(rng: Generator) -> Number:
    positive, negative = np.sort(rng.integers(3, 10, 3)), np.sort(rng.integers(1, 8, 4))
    wins, ties = np.sum(positive[:, None] > negative), np.sum(positive[:, None] == negative)
    require(ties > 0 and wins > 5)
    auc = evaluation.roc(np.repeat([1, 0], [3, 4]), [*positive, *negative]).auc
    return Number(
        f"Three positive cases have the scores {', '.join(map(str, positive))}, and four negative cases have {', '.join(map(str, negative))}. What is the AUC?",
        answer=auc,
        solution=f"The AUC is the share of the pairs of a positive and a negative that the positive wins, with a tie as half a win. Of the twelve pairs, it wins {wins} and ties {ties}. "
        f"So the AUC is ${wins + ties / 2:g}/12 = {auc:.3f}$.",
        mistakes={
            "A tie is worth a half, and not nothing.": wins / 12,
            "A tie is worth only a half.": (wins + ties) / 12,
            "You counted the negatives' wins.": 1 - auc,
        },
    )


@question("Choosing a point", level=2)
def the_cheapest_corner(rng: Generator) -> Number:
    fpr = np.array([0, rng.integers(0, 2), rng.integers(2, 4), rng.integers(5, 8), 10]) / 10
    tpr = np.array([0, rng.integers(3, 6), rng.integers(6, 9), rng.integers(9, 11), 10]) / 10
    percent, miss = rng.choice([10, 20, 25, 40]), rng.integers(2, 9)
    prior = percent / 100
    risks = (1 - prior) * fpr + prior * miss * (1 - tpr)
    best = risks.argmin()

    def draw() -> Axes:
        ticks = np.linspace(0, 1, 11)
        ax = plots.axes(
            size=(4.8, 4.2),
            xlabel="false positive rate",
            ylabel="true positive rate",
            xticks=ticks,
            yticks=ticks,
        )
        ax.plot(fpr, tpr, "o-")
        ax.grid()
        return ax

    points = ", ".join(f"({x:g}, {y:g})" for x, y in zip(fpr, tpr, strict=True))
    return Number(
        f"The marked points are a classifier's operating points, and lie on the grid. Positives make up {percent}% of the cases. "
        f"A miss costs {miss} and a false alarm costs 1. What is the least risk that it can reach?",
        drawing=Drawing(draw, f"A ROC curve through the points {points}."),
        answer=risks.min(),
        solution=rf"Weight each kind of mistake by its prior and its cost: the risk is ${1 - prior:g}\,\mathrm{{FPR}} + {prior * miss:g}\,(1 - \mathrm{{TPR}})$. From left to right the points give "
        + ", ".join(f"{risk:.3f}" for risk in risks)
        + f". The least is {risks.min():.3f}, at $({fpr[best]:g}, {tpr[best]:g})$.",
        mistakes={
            "Weight each rate by the prior of its class.": np.min(fpr + miss * (1 - tpr)),
            "That is the least error rate, which ignores the costs.": np.min(
                (1 - prior) * fpr + prior * (1 - tpr)
            ),
        },
    )


@question("The area is a probability", level=2)
def two_bell_curves(rng: Generator) -> Number:
    low, gap = rng.integers([20, 3], [60, 16])
    a, b = [(3, 4), (6, 8), (5, 12), (8, 6)][rng.integers(4)]
    require(gap < 1.8 * np.hypot(a, b))
    auc = evaluation.Binormal(means=(low, low + gap), sds=(a, b)).auc
    return Number(
        f"A score is normal with mean {low} and standard deviation {a} among negatives, and with mean {low + gap} and standard deviation {b} among positives. "
        r"Its AUC is $\Phi(z)$. What is $z$?",
        answer=stats.norm.ppf(auc),
        digits=2,
        solution=rf"The AUC is the chance that a positive's score minus a negative's is above zero. That difference is normal with mean {gap} and variance ${a}^2 + {b}^2$. So $z = {gap}/{np.hypot(a, b):g} = {gap / np.hypot(a, b):.2f}$.",
        mistakes={
            "Variances add, and standard deviations do not.": gap / (a + b),
            "Both scores in a pair are random.": gap / a,
        },
    )


@question("Second reading: Comparing classifiers", level=3)
def where_to_spend_labels(rng: Generator) -> Number:
    n1, n0, u, v, times = (
        10 * rng.integers(2, 6),
        100 * rng.integers(2, 7),
        rng.integers(3, 8) / 100,
        rng.integers(2, 6) / 100,
        rng.integers(3, 11),
    )
    return Number(
        "A pilot study gives these sizes and variances of the placements."
        + table(["Class", "Cases", "Variance"], [["Positive", n1, u], ["Negative", n0, v]])
        + f"What standard error should you expect for the AUC with {times} times as many negatives, and the same number of positives?",
        answer=np.sqrt(u / n1 + v / (times * n0)),
        digits=4,
        solution=rf"The variance of an AUC has a term for each class, and only the negatives' term shrinks. So the standard error is $\sqrt{{{u}/{n1} + {v}/{times * n0}}} = {np.sqrt(u / n1 + v / (times * n0)):.4f}$. "
        f"It was {np.sqrt(u / n1 + v / n0):.4f} in the pilot.",
        mistakes={
            "The positives' term does not shrink.": np.sqrt((u / n1 + v / n0) / times),
            "Take the square root.": u / n1 + v / (times * n0),
        },
    )


@question("Second reading: Comparing classifiers", level=2)
def overlapping_intervals(rng: Generator) -> Choice:
    return Choice(
        "Two scores are tested on the same patients, and the 95% intervals for their AUCs overlap widely. What follows?",
        right="A paired test is still needed to compare them",
        wrong={
            "A paired test would find no difference between the two areas": "If the same patients fool both scores, the difference can have a far smaller standard error than either AUC.",
            "Their ROC curves cross": "One curve can lie just above the other all the way.",
            "They are equally good at every threshold": "Even equal areas can belong to very different curves.",
        },
        solution="The two estimates rise and fall together from sample to sample. Take differences of placements, case by case.",
    )


@question("The area is a probability", level=3)
def padded_with_easy_negatives(rng: Generator) -> Parts:
    auc, hard, easy = rng.integers(60, 81) / 100, 50 * rng.integers(2, 6), 100 * rng.integers(3, 10)
    padded = (hard * auc + easy) / (hard + easy)
    return Parts(
        f"A score has an AUC of {auc} on a clinic's patients, of whom {hard} are negative. Its makers add {easy} healthy volunteers to the test set. "
        "Every volunteer scores lower than every patient.",
        [
            Number(
                "What is the AUC on the enlarged test set?",
                answer=padded,
                solution=f"The AUC is the share of pairs won. On average a positive beats a share {auc} of the {hard} old negatives, and it beats all {easy} volunteers. "
                rf"So the AUC is $({auc} \times {hard} + {easy})/{hard + easy} = {padded:.3f}$.",
                mistakes={
                    "The AUC ignores the balance only if the new negatives are like the old.": auc,
                    "Weight each kind of negative by its own number.": (easy * auc + hard) / (hard + easy),
                },
            ),
            Written(
                "Let the volunteers be a share $s$ of all the negatives. Say where each point of the old ROC curve moves to, and how the new curve ends. "
                "From its area, derive the new AUC in terms of $s$ and the old one, $A$.",
                solution="At a threshold above the volunteers, TP and FP are unchanged and only the number of negatives has grown. So TPR stays, and FPR is multiplied "
                "by $1 - s$. The squeezed curve ends at $(1 - s, 1)$, and the volunteers carry it along the top to $(1, 1)$. The area is $(1 - s)A + s$.",
                scheme={
                    "Keeps TPR, and multiplies FPR by $1 - s$.": 2,
                    "Adds a level stretch of width $s$ at height 1.": 1,
                    "Adds the areas, to get $(1 - s)A + s$.": 1,
                },
            ),
            Written(
                "The makers say that the new figure is fair, since “the AUC does not depend on the balance of the classes”. Answer them. Which figure should the clinic use?",
                solution="The AUC ignores the balance when each class keeps its distribution of scores. The volunteers have changed the negatives' distribution. "
                "No decision about a patient has improved, so the clinic should use the old figure, which was measured on the negatives that it meets.",
                scheme={
                    "Says that the invariance needs each class to keep its distribution of scores, which fails here.": 2,
                    "Uses the old figure, because it describes the clinic's own cases.": 1,
                },
            ),
        ],
    )
