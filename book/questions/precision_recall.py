"""Questions on precision, recall and ranking."""

import numpy as np
from numpy.random import Generator

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
        solution="Average precision is the mean of the precisions at the relevant pages. Each is the number found so far over the place: "
        f"$1/{ranks[0]}$, $2/{ranks[1]}$ and $3/{ranks[2]}$. Their mean is {np.mean([1, 2, 3] / ranks):.3f}.",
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
        solution=f"Count the alerts for each false claim. There are {recall} true alerts, and a precision of {precision} allows "
        rf"${recall} \times {1 - precision:g}/{precision} = {fpr * each:.4f}$ false ones. These fall among {each} honest claims, a rate of {fpr:.4f}.",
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
        solution=f"The coin averages the counts, and not the precisions. It gives {tp.mean():g} true positives and {fp.mean():g} false ones. "
        f"So the precision is ${tp.mean():g}/{(tp + fp).mean():g} = {tp.sum() / (tp + fp).sum():.3f}$.",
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
        solution=f"The first three places have the discounts 1, {discounts[1]:.4f} and 0.5, so our top three earn {earned:.4f}. "
        f"The best three of all five, in the best order, would earn {possible:.4f}. NDCG is the ratio, {earned / possible:.3f}.",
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
        solution="Precision is found from the two rates and the prevalence, by Bayes' theorem. The same ROC curve means the same pairs of rates. So only the prevalence is left to explain a difference.",
    )


@question("Only the top of the list", level=2)
def two_audit_offices(rng: Generator) -> Parts:
    false, k, precision = 10 * rng.integers(5, 10), 50 * rng.integers(4, 7), rng.integers(4, 8) / 50
    found = k * precision
    return Parts(
        f"An office has {1000 * rng.integers(4, 10)} tax returns, of which {false} are false. It ranks them by a score with no ties, and audits the top {k}. "
        f"The precision among those is {precision}.",
        [
            Number(
                "What is the recall of the audits?",
                answer=found / false,
                solution=rf"Precision and recall share a numerator, the false returns found: ${precision} \times {k} = {found:g}$. "
                f"Recall divides it by all {false} false returns, which gives {found / false:.3f}.",
                mistakes={
                    "That is the precision, which divides by the audits.": precision,
                    "That is the share of the false returns that escape.": 1 - found / false,
                },
            ),
            Written(
                "A list has $N$ cases, of which $N_1$ are positive, and $k > N_1$ are examined. Derive the greatest possible precision at $k$. "
                "Derive also the expected precision and recall at $k$ of a random order.",
                solution="At most $N_1$ positives can be found, so the precision is at most $N_1/k$, which a perfect order reaches. In a random order each place holds a positive with "
                "probability $N_1/N$, so we expect $kN_1/N$ of them. Dividing by $k$ gives the precision $N_1/N$, and dividing by $N_1$ gives the recall $k/N$.",
                scheme={
                    "Bounds the precision by $N_1/k$.": 1,
                    "Finds that a random order has $kN_1/N$ positives in the top $k$, on average.": 1,
                    "Gives the precision $N_1/N$ and the recall $k/N$.": 1,
                },
            ),
            Written(
                "Another office makes as many audits with another score, and has a precision of one half. A manager wants to adopt that score here. "
                "Why is this no evidence that it ranks better, and how would you compare the two?",
                solution=f"Precision depends on how many false returns there are to find. Here even a perfect order would reach only ${false}/{k} = {false / k:.2f}$, so the other office must have more of them. "
                "Apply both scores to the same held-out returns from this office, and compare their precision at the number that it can audit.",
                scheme={
                    "Says that precision depends on the number or share of positives, which differs between the offices.": 2,
                    "Compares both scores on the same held-out returns from this office, at its own number of audits.": 2,
                },
            ),
        ],
    )
