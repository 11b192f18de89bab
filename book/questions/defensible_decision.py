"""Questions on taking a study from costs to a tested rule."""

import numpy as np
from numpy.random import Generator

from lecturekit import decision
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("09_case_study/01_defensible_decision")


@question("From costs to thresholds", level=2)
def the_band_of_doubt(rng: Generator) -> Parts:
    alarm, miss, doubt, prior = (
        rng.integers(4, 10),
        10 * rng.integers(2, 7),
        rng.integers(2, 6) / 2,
        rng.integers(2, 9) / 100,
    )
    risks = decision.conditional_risk(
        [1 - prior, prior], decision.with_doubt(np.array([[0, alarm], [miss, 0]]), doubt)
    )
    return Parts(
        f"A bank may pass a payment, block it, or ring the customer, which settles the matter. Blocking an honest payment costs {alarm}, passing a fraud costs {miss}, "
        f"and ringing costs {doubt:g}. A share {prior} of the payments is fraudulent.",
        [
            Number(
                "What is the cost per payment of the best rule that ignores the inputs?",
                answer=risks.min(),
                digits=2,
                solution=f"Passing all costs {risks[0]:g}, blocking all {risks[1]:g}, and ringing every customer {doubt:g}. Take the least.",
                mistakes={
                    "That is the error rate of passing everything, and not its cost.": prior,
                    "That is the dearer of passing every payment and ringing every customer.": max(
                        risks[0], doubt
                    ),
                },
            ),
            Number(
                "A calibrated model gives each payment a probability of fraud. Above what probability should the bank block?",
                answer=1 - doubt / alarm,
                solution=f"Blocking risks ${alarm}(1 - q)$, which falls below the cost of ringing at $q = 1 - {doubt:g}/{alarm}$.",
                mistakes={
                    "That is the threshold when ringing is not an option.": alarm / (alarm + miss),
                    "That is where ringing starts.": doubt / miss,
                },
            ),
        ],
    )


@question("Open the test set", level=1)
def cost_on_a_test_set(rng: Generator) -> Number:
    counts = np.array(
        [
            [10 * rng.integers(30, 60), rng.integers(1, 7), 5 * rng.integers(4, 12)],
            [rng.integers(8, 25), 10 * rng.integers(8, 20), 5 * rng.integers(6, 16)],
        ]
    )
    alarm, doubt = rng.integers(5, 16), rng.choice([0.2, 0.25, 0.4])
    total = alarm * counts[0, 1] + counts[1, 0] + doubt * counts[:, 2].sum()
    return Number(
        f"Blocking good mail costs {alarm}, delivering spam costs 1, and quarantine costs {doubt}. A filter has these results."
        + table(
            ["Truth", "Delivered", "Blocked", "Quarantined"], [["Good", *counts[0]], ["Spam", *counts[1]]]
        )
        + "What is its mean cost per message?",
        answer=total / counts.sum(),
        solution=rf"$({alarm} \times {counts[0, 1]} + {counts[1, 0]} + {doubt} \times {counts[:, 2].sum()})/{counts.sum()}$.",
        mistakes={
            "You swapped the two kinds of mistake.": (
                counts[0, 1] + alarm * counts[1, 0] + doubt * counts[:, 2].sum()
            )
            / counts.sum(),
            "Quarantine is not free.": (alarm * counts[0, 1] + counts[1, 0]) / counts.sum(),
        },
    )


@question("Open the test set", level=2)
def enough_test_cases(rng: Generator) -> Number:
    pilot, error, saving = 100 * rng.integers(2, 9), rng.integers(3, 8) / 100, rng.integers(2, 6) / 100
    require(error != saving)
    return Number(
        f"In a pilot study of {pilot} cases, the paired difference in cost between two rules has a standard error of {error}. The true saving is thought to be {saving}. "
        "At what number of test cases would the saving equal three standard errors? Do not round it to a whole case.",
        answer=pilot * (3 * error / saving) ** 2,
        digits=1,
        solution=rf"The standard error must fall to ${saving}/3$, and it falls with the root of the size: ${pilot} \times (3 \times {error}/{saving})^2$.",
        mistakes={
            "The factor must be squared.": pilot * 3 * error / saving,
            "That makes the saving only one standard error.": pilot * (error / saving) ** 2,
        },
    )


@question("Lock the test set away", level=2)
def an_input_that_is_too_good(rng: Generator) -> Choice:
    return Choice(
        "You are predicting which customers will cancel next month. One input, “reason for leaving is filled in”, has an AUC of 0.99 in training and on the sealed test set. What should you do?",
        right="Leave it out, and assess the model again",
        wrong={
            "Keep it, and report the test result": "The test set has the same flaw. No sample of past records can show that an input comes too late.",
            "Keep it, but shrink it with a penalty": "It will be empty for everyone when the prediction is needed, however it is weighted.",
            "Move it inside the folds": "Folds guard against steps that learn from held-out cases, and not against an input from the future.",
        },
        solution="It is recorded after the outcome, and an input must be in hand when the decision is made. One that looks too good deserves this question first.",
    )


@question("What we can report", level=3)
def an_interval_around_zero(rng: Generator) -> Choice:
    return Choice(
        "Before a test, a rehearsal gave only a one in ten chance of showing that a new model is cheaper than the old. The paired interval for the difference then includes zero. What should the report say?",
        right="That this test could not settle which is cheaper",
        wrong={
            "That the two models have been shown to cost the same": "A test with so little power would usually include zero even if the saving were real.",
            "The result of another split, if that one excludes zero": "Trying splits until one is decisive unseals the test set.",
            "That the old model is cheaper": "The interval allows either to be the cheaper.",
        },
        solution="Report the interval, and say that it is inconclusive, as was foreseen. Settling it takes more cases.",
    )
