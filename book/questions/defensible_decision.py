"""Questions on taking a study from costs to a tested rule."""

import numpy as np
from numpy.random import Generator

from lecturekit import decision
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                solution=rf"A rule that ignores the inputs takes one action for every payment, so its cost comes from the prior. Passing all costs ${prior} \times {miss} = {risks[0]:g}$, blocking all costs ${1 - prior:g} \times {alarm} = {risks[1]:g}$, and ringing every customer costs {doubt:g}. The least is {risks.min():g}.",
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
                solution=f"Take the action of least conditional risk. At a probability of fraud $q$, passing risks ${miss}q$, blocking risks ${alarm}(1 - q)$, and ringing costs {doubt:g}. Blocking beats ringing above $q = 1 - {doubt:g}/{alarm} = {1 - doubt / alarm:.3f}$, where passing is already dearer than either.",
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
        solution=rf"Charge each cell of the table its cost. The blocked good mail costs ${alarm} \times {counts[0, 1]} = {alarm * counts[0, 1]}$, and the delivered spam {counts[1, 0]}. Quarantine is paid for in both rows, and costs ${doubt} \times {counts[:, 2].sum()} = {doubt * counts[:, 2].sum():g}$. The total of {total:g}, over {counts.sum()} messages, is {total / counts.sum():.3f} each.",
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
        solution=rf"The standard error must fall from {error} to ${saving}/3$, which is a factor of {3 * error / saving:.4f}. It falls with the root of the number of cases, so they must grow by the square of that factor. That makes ${pilot} \times {(3 * error / saving) ** 2:.4f} = {pilot * (3 * error / saving) ** 2:.1f}$.",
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
        right="That the question is still open",
        wrong={
            "That the two models have been shown to cost the same": "A test with so little power would usually include zero even if the saving were real.",
            "The result of another split, if that one excludes zero": "Trying splits until one is decisive unseals the test set.",
            "That the old model is probably the cheaper": "The interval allows either to be the cheaper.",
        },
        solution="Report the interval, and say that it is inconclusive, as was foreseen. Settling it takes more cases.",
    )


@question("Is the test set large enough?", level=3)
def a_dear_mistake_not_seen(rng: Generator) -> Parts:
    m, cost, saving = 50 * rng.integers(3, 9), 10 * rng.integers(4, 10), rng.integers(2, 6) / 10
    rate = saving / cost
    unseen = (1 - rate) ** m
    return Parts(
        f"A new rule for inspecting parts saves {saving} on every part, compared with the old. But it sometimes passes a faulty part, which the old rule "
        f"never does, and each time that costs a further {cost}. It is to be tested on {m} independent parts.",
        [
            Number(
                "Suppose that such mistakes are just common enough to cancel the saving. What is the chance that the test holds none?",
                answer=unseen,
                solution=f"The rules cost the same when the mistake has the probability ${saving}/{cost} = {rate:.6f}$. The parts are independent, so "
                f"the chance of seeing none is $(1 - {rate:.6f})^{{{m}}} = {unseen:.3f}$.",
                mistakes={"That is the chance of at least one.": 1 - unseen},
            ),
            Written(
                "The test does hold none. Find the usual interval for the mean difference in cost, two standard errors either side, and explain what is wrong with it.",
                solution=f"Every paired difference is a saving of {saving}, so their standard deviation is zero, and the interval is that single point. "
                f"It claims a certain saving. Yet by part (a), a rule that saves nothing gives this result with probability {unseen:.3f}. "
                "A standard error estimated from the sample knows nothing of an outcome that the sample lacks.",
                scheme={
                    "Finds an interval of zero width, at the saving.": 1,
                    "Says that it ignores the unseen outcome, although a rule with no saving could well have given this test.": 2,
                },
            ),
            Written(
                "With no events in $m$ cases, Wilson's interval for their rate reaches up to about $4/m$. For a saving $s$ and a further cost $c$, derive how "
                "large a test with no mistakes must be to show a net saving. When should that size be chosen?",
                solution="At the rate $p$ the net saving is $s - cp$. At the top of the interval it is $s - 4c/m$, which is positive when $m > 4c/s$. "
                f"Here that is about {4 * cost / saving:.0f} parts, and more if any mistakes are to be allowed for. Choose the size before the test is opened. "
                "Adding parts until the interval looks good gives luck many chances.",
                scheme={
                    "Puts the upper limit into the net saving, to get $s - 4c/m$.": 2,
                    "Concludes that $m > 4c/s$.": 1,
                    "Fixes the size before seeing the results.": 1,
                },
            ),
        ],
    )
