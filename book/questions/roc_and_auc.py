"""Questions on ROC curves and their areas."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator
from scipy import stats

from lecturekit import evaluation, plots
from lecturekit.questions import Choice, Drawing, Number, lecture, require, table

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
        solution=f"Of the twelve pairs, the positive wins {wins} and ties {ties}. A tie counts as half a win.",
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
        solution=rf"The risk is ${1 - prior:g}\,\mathrm{{FPR}} + {prior * miss:g}\,(1 - \mathrm{{TPR}})$. It is least at $({fpr[best]:g}, {tpr[best]:g})$.",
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
        solution=rf"A positive's score minus a negative's is normal with mean {gap} and variance ${a}^2 + {b}^2$. So $z = {gap}/{np.hypot(a, b):g}$.",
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
        solution=rf"Only the negatives' term shrinks: $\sqrt{{{u}/{n1} + {v}/{times * n0}}}$. The positives' term was the larger, so little is gained.",
        mistakes={
            "The positives' term does not shrink.": np.sqrt((u / n1 + v / n0) / times),
            "Take the square root.": u / n1 + v / (times * n0),
        },
    )


@question("Second reading: Comparing classifiers", level=2)
def overlapping_intervals(rng: Generator) -> Choice:
    return Choice(
        "Two scores are tested on the same patients, and the 95% intervals for their AUCs overlap widely. What follows?",
        right="Little, until their paired difference has been examined",
        wrong={
            "A paired test would find no difference between the two areas": "If the same patients fool both scores, the difference can have a far smaller standard error than either AUC.",
            "Their ROC curves cross": "One curve can lie just above the other all the way.",
            "They are equally good at every threshold": "Even equal areas can belong to very different curves.",
        },
        solution="The two estimates rise and fall together from sample to sample. Take differences of placements, case by case.",
    )
