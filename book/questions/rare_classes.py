"""Questions on fixed false-alarm rates, case weights and rebalancing."""

import numpy as np
from numpy.random import Generator

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
        solution=f"Go by the likelihood ratio, which is highest for kind {'ABC'[first]} and then for kind {'ABC'[second]}. Flag all of the first, which uses {good[first] / 100:g} of the allowance. "
        f"The rest pays for a share ${limit - good[first]}/{good[second]}$ of the second. "
        rf"That catches ${spam[first] / 100:g} + {part:.4f} \times {spam[second] / 100:g} = {(spam[first] + part * spam[second]) / 100:.3f}$.",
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
        solution=f"The threshold is too low exactly when none of the sample falls in the top {percent}% of the negatives' distribution. "
        f"Each score stays out of it with probability {kept:g}, so all do with probability ${kept:g}^{{{N}}} = {kept**N:.3f}$.",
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
        solution=f"Each miss that was found stands for {every}, so we estimate {fn * every} misses in all. Every true positive was seen. So the sensitivity is ${tp}/({tp} + {fn * every}) = {tp / (tp + fn * every):.3f}$.",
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
        solution=f"Undersampling multiplied the odds by {every}. The model's odds are ${said}/{1 - said:g}$, so the real odds are {odds:.4f}. "
        f"Dividing by one plus the odds gives the probability {odds / (1 + odds):.3f}.",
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
        solution=f"A useless score has the raw area {limit**2 / 2:g}, and a perfect one {limit}. Ours is a share {2 * reported - 1:.2f} of the way between them, which is {area:.5f}. Dividing by the width, {limit}, gives {area / limit:.3f}.",
        mistakes={"The standardised area is not a sensitivity.": reported, "That is the raw area.": area},
    )


@question("Rebalancing, or moving the threshold", level=2)
def a_triumph_for_class_weights(rng: Generator) -> Choice:
    return Choice(
        "With class weights, a model's recall at a threshold of one half rises from 0.3 to 0.9. What is the fair comparison that would show a better classifier?",
        right="The plain model's recall at the same false positive rate",
        wrong={
            "The plain model's balanced error rate at one half": "That still compares two different operating points. Lowering the plain model's threshold would improve it too.",
            "The same two recalls, on a test set with balanced classes": "Recall does not depend on the balance of the test set.",
            "An undersampled model at one half": "That moves the log odds in the same way, so it is no baseline.",
        },
        solution="Weights mostly add a constant to the log odds, which a lower threshold does for nothing. Only a higher curve is a gain.",
    )


@question("A threshold that keeps its promise", level=3)
def a_detector_with_a_limit(rng: Generator) -> Parts:
    mean, percent = rng.integers([3, 1], [16, 6])
    alpha = percent / 100
    cut, N = -np.log(alpha), 10 * rng.integers(3, 6)
    return Parts(
        rf"A sensor's reading $x \ge 0$ has the density $e^{{-x}}$ for a sound part, and $e^{{-x/\mu}}/\mu$ for a cracked one, where $\mu = {mean}$. "
        f"You may reject at most {percent}% of the sound parts.",
        [
            Number(
                "A rule rejects the parts whose reading is above a threshold. What is the greatest share of the cracked parts that it can reject?",
                answer=alpha ** (1 / mean),
                solution=rf"A sound part exceeds $\theta$ with probability $e^{{-\theta}}$, so the lowest threshold allowed is $-\ln {alpha} = {cut:.4f}$. "
                f"A cracked part exceeds it with probability $e^{{-{cut:.4f}/{mean}}} = {alpha ** (1 / mean):.3f}$.",
                mistakes={
                    "That is the share that it misses.": 1 - alpha ** (1 / mean),
                    "That is the share of the sound parts that pass.": 1 - alpha,
                },
            ),
            Written(
                r"Show that no other rule based on the reading detects more within the limit. Would the best rule change if $\mu$ were larger, or if cracks became rarer?",
                solution=r"The likelihood ratio is $e^{x(1 - 1/\mu)}/\mu$, which rises with $x$ since $\mu > 1$. So a threshold on $x$ is a threshold on the ratio, and by the "
                "Neyman-Pearson lemma the one that uses the whole allowance is the best. It is fixed by the sound parts' distribution and the limit alone, so neither change moves it.",
                scheme={
                    "Finds the likelihood ratio, and shows that it rises with $x$.": 2,
                    "Applies the Neyman-Pearson lemma.": 1,
                    "Says that neither change matters, since the sound parts and the limit fix the threshold.": 1,
                },
            ),
            Written(
                f"In practice the densities are unknown. An engineer puts the threshold just above the highest reading of {N} independent sound parts, and says "
                "that the limit is safe, since there were no false alarms. Find the chance that the limit is broken, and advise the engineer.",
                solution=f"It is broken when none of the sample is among the top {percent}% of sound readings, which has probability ${1 - alpha:g}^{{{N}}} = {(1 - alpha) ** N:.2f}$, whatever the density. "
                f"That is not safe. Test more sound parts: a risk of one in twenty takes {int(np.ceil(np.log(0.05) / np.log(1 - alpha)))}.",
                scheme={
                    f"Finds ${1 - alpha:g}^{{{N}}}$, the chance that no reading is extreme.": 2,
                    "Advises testing more sound parts, until that chance is acceptably small.": 1,
                },
            ),
        ],
    )
