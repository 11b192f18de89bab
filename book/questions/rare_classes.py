"""Questions on fixed false-alarm rates, case weights and rebalancing."""

import numpy as np
from numpy.random import Generator

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, lecture, require, table

question = lecture("07_evaluation/05_rare_classes")


@question("The most detections for a given rate", level=3)
def spending_the_allowance(rng: Generator) -> Number:
    spam, good = 5 * rng.integers(3, 7, 3), rng.integers(2, 12, 3)
    order = np.argsort(-spam / good)
    limit = good[order[0]] + rng.integers(1, good[order[1]])
    require(len(set(spam / good)) == 3 and order[0] != spam.argmax())
    first, second = order[:2]
    part = (limit - good[first]) / good[second]
    shares = [[f"{n / 100:.2f}" for n in (*mail, 100 - mail.sum())] for mail in (spam, good)]
    rows = zip("ABCD", *shares, strict=True)
    return Number(
        "Messages come in four kinds."
        + table(["Kind", "Share of the spam", "Share of the good mail"], rows)
        + f"A filter may flag a share {limit / 100:g} of the good mail, and may toss coins. What is the greatest share of the spam that it can flag?",
        answer=(spam[first] + part * spam[second]) / 100,
        solution=f"Go by the likelihood ratio. Flag all of kind {'ABC'[first]}, and spend the rest on a share ${limit - good[first]}/{good[second]}$ of kind {'ABC'[second]}.",
        mistakes={
            "A coin lets you spend the rest of the allowance on part of a kind.": spam[first] / 100,
            "That exceeds the allowance.": (spam[first] + spam[second]) / 100,
        },
    )


@question("A threshold that keeps its promise", level=2)
def above_every_negative(rng: Generator) -> Number:
    N, percent = 5 * rng.integers(4, 25), rng.integers(1, 4)
    kept = 1 - percent / 100
    return Number(
        f"You put a threshold just above the highest of {N} independent negatives' scores, which are continuous. "
        f"What is the probability that its true false positive rate exceeds {percent}%?",
        answer=kept**N,
        solution=f"That happens when none of the sample falls in the top {percent}% of the negatives' distribution: ${kept:g}^{{{N}}}$.",
        mistakes={
            "That is the chance that the promise is kept.": 1 - kept**N,
            "That is the mean false positive rate.": 1 / (N + 1),
        },
    )


@question("Second reading: Case weights", level=1)
def only_some_were_examined(rng: Generator) -> Number:
    tp, every, fn = 5 * rng.integers(8, 30), rng.choice([4, 5, 10, 20]), rng.integers(2, 9)
    return Number(
        f"Everyone who screens positive is examined, and {tp} of them are ill. Of those who screen negative, a random one in {every} is examined, "
        f"and {fn} of these are ill. Estimate the sensitivity.",
        answer=evaluation.confusion(
            [1, 1, 0], [1, 0, 0], sample_weight=np.array([tp, fn * every, 1])
        ).sensitivity,
        solution=f"Each miss that was found stands for {every}, so the estimate is ${tp}/({tp} + {fn * every})$.",
        mistakes={"Most of the misses were never examined.": tp / (tp + fn)},
    )


@question("Rebalancing, or moving the threshold", level=2)
def after_undersampling(rng: Generator) -> Number:
    every = rng.choice([4, 5, 8, 10, 20])
    # The real odds must differ from the stated probability, or copying it would look like another mistake.
    said = rng.choice([n for n in range(8, 19) if (20 - n) * every != 20]) / 20
    odds = said / (1 - said) / every
    return Number(
        f"A model was trained on all the positives and a random one in {every} of the negatives, and is calibrated for that mixture. "
        f"It gives a case the probability {said}. What is the probability in the real population?",
        answer=odds / (1 + odds),
        solution=f"Undersampling multiplied the odds by {every}. The real odds are {odds:.4f}.",
        mistakes={"Divide the odds, and not the probability.": said / every, "Those are the odds.": odds},
    )


@question("Second reading: Partial AUC", level=2)
def reading_a_partial_area(rng: Generator) -> Number:
    limit, reported = rng.choice([0.05, 0.1, 0.2]), rng.integers(60, 90) / 100
    area = limit**2 / 2 + (2 * reported - 1) * (limit - limit**2 / 2)
    return Number(
        f"Software reports a standardised partial AUC of {reported} up to a false positive rate of {limit}. On that scale a useless score has one half and a perfect score has one. "
        "What is the mean sensitivity over that range?",
        answer=area / limit,
        solution=f"The raw area is a share {2 * reported - 1:.2f} of the way from {limit**2 / 2:g} to {limit}, which is {area:.5f}. Divide by the width.",
        mistakes={"The standardised area is not a sensitivity.": reported, "That is the raw area.": area},
    )


@question("Rebalancing, or moving the threshold", level=2)
def a_triumph_for_class_weights(rng: Generator) -> Choice:
    return Choice(
        "With class weights, a model's recall at a threshold of one half rises from 0.3 to 0.9. What is the fair comparison that would show a better classifier?",
        right="The plain model, with its threshold moved to the same false positive rate",
        wrong={
            "The plain model's balanced error rate at one half": "That still compares two different operating points. Lowering the plain model's threshold would improve it too.",
            "The same two recalls, on a test set with balanced classes": "Recall does not depend on the balance of the test set.",
            "An undersampled model at one half": "That moves the log odds in the same way, so it is no baseline.",
        },
        solution="Weights mostly add a constant to the log odds, which a lower threshold does for nothing. Only a higher curve is a gain.",
    )
