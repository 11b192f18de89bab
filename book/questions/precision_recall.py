"""Questions on precision, recall and ranking."""

import numpy as np
from numpy.random import Generator

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, lecture, require, table

question = lecture("07_evaluation/03_precision_recall")


@question("Average precision", level=1)
def from_the_ranks(rng: Generator) -> Number:
    ranks = np.sort(rng.choice(np.arange(1, 11), 3, replace=False))
    require(ranks[-1] > 4)
    every = np.arange(1, 11)
    relevant = np.isin(every, ranks)
    return Number(
        f"Ten pages are ranked with no ties. The only relevant ones are in places {ranks[0]}, {ranks[1]} and {ranks[2]}. What is the average precision?",
        answer=evaluation.precision_recall(relevant, -every).average_precision,
        solution=f"Take the mean of the precisions at the relevant pages: $1/{ranks[0]}$, $2/{ranks[1]}$ and $3/{ranks[2]}$.",
        mistakes={
            "Average over the relevant places only.": np.mean(relevant.cumsum() / every),
            "That is the precision at the last relevant page.": 3 / ranks[-1],
        },
    )


@question("What the investigators see", level=2)
def the_rate_that_precision_needs(rng: Generator) -> Number:
    each, recall, precision = (
        10 * rng.integers(2, 11),
        rng.integers(5, 10) / 10,
        rng.choice([0.2, 0.25, 0.4, 0.6, 0.75]),
    )
    fpr = recall * (1 - precision) / precision / each
    return Number(
        f"There are {each} honest claims for each false one. An insurer wants to catch a share {recall} of the false claims, with a precision of {precision}. "
        "What false positive rate does that allow?",
        answer=fpr,
        digits=4,
        solution=f"For each false claim there are {recall} true alerts, and so {fpr * each:.4g} false alerts, which fall among {each} honest claims.",
        mistakes={
            "That is the share of the alerts that are false.": 1 - precision,
            "Only some of the false claims raise an alert.": fpr / recall,
        },
    )


@question("Second reading: Do not join the dots", level=3)
def halfway_between_thresholds(rng: Generator) -> Number:
    tp, fp = np.cumsum(10 * rng.integers([1, 2], [5, 7])), np.cumsum(10 * rng.integers([0, 12], [3, 40]))
    precision = tp / (tp + fp)
    return Number(
        "A score has two useful thresholds."
        + table(
            ["Threshold", "True positives", "False positives"],
            zip(["Strict", "Lenient"], tp, fp, strict=True),
        )
        + "For each case you toss a fair coin to choose the threshold. What precision do the expected counts give?",
        answer=tp.sum() / (tp + fp).sum(),
        solution=f"The counts are averaged, to {tp.mean():g} true positives and {fp.mean():g} false ones. Precision is the first one's share of their sum.",
        mistakes={"That joins the two points by a straight line, which no rule achieves.": precision.mean()},
    )


@question("Only the top of the list", level=2)
def graded_relevance(rng: Generator) -> Number:
    gains = rng.integers(0, 4, 5)
    discounts = 1 / np.log2([2, 3, 4])
    earned, possible = gains[:3] @ discounts, np.sort(gains)[:1:-1] @ discounts
    require(earned > 0 and gains[3:].max() > gains[:3].min())
    return Number(
        "A search engine ranks all five of its pages."
        + table(["Place", *"12345"], [["Gain", *gains]])
        + r"What is its NDCG at 3, with the gains as they stand and the discount $1/\log_2(i + 1)$?",
        answer=evaluation.ndcg(gains, -np.arange(5), k=3),
        solution=f"The top three earn {earned:.4f}. The best three of all five, in the best order, would earn {possible:.4f}.",
        mistakes={
            "The ideal list may draw on all five pages.": earned / (np.sort(gains[:3])[::-1] @ discounts),
            "Divide by the best possible DCG.": earned,
        },
    )


@question("Average precision", level=2)
def two_hospitals(rng: Generator) -> Choice:
    return Choice(
        "One model has an average precision of 0.6 at a specialist hospital and 0.1 in a screening programme. Its ROC curve is the same in both. What explains this?",
        right="The disease is rarer in the screening programme",
        wrong={
            "The model ranks the screened patients less well": "That would change the ROC curve.",
            "The screening programme uses a higher threshold": "Average precision is taken over every threshold.",
            "Its probabilities are miscalibrated for screening": "They may well be, but average precision depends only on the order of the scores.",
        },
        solution="A ROC curve and a prevalence determine the precision-recall curve, so only the prevalence can differ.",
    )
