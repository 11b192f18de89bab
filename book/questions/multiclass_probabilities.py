"""Questions on softmax, top-label calibration and conformal sets."""

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("08_multiclass/03_multiclass_probabilities")


@question("Second reading: Scoring a forecast", level=1)
def one_case(rng: Generator) -> Parts:
    weights = rng.choice(np.arange(2, 12), 3, replace=False)
    p = softmax(np.log(weights))
    misses = p - [0, 1, 0]
    return Parts(
        rf"A softmax model gives classes A, B and C the logits $\ln {weights[0]}$, $\ln {weights[1]}$ and $\ln {weights[2]}$. The true class is B.",
        [
            Number(
                "What is the derivative of this case's log loss with respect to the logit of B?",
                answer=misses[1],
                solution=f"It is the forecast minus the outcome, ${weights[1]}/{weights.sum()} - 1$.",
                mistakes={
                    "Raising the true class's logit lowers the loss.": -misses[1],
                    "Subtract one for the true class.": p[1],
                },
            ),
            Number(
                "What is its Brier score, summed over the classes?",
                answer=misses @ misses,
                solution="Add the squares of " + ", ".join(f"${miss:.4f}$" for miss in misses) + ".",
                mistakes={
                    "The other two classes count as well.": misses[1] ** 2,
                    "That is the log score.": -np.log(p[1]),
                },
            ),
        ],
    )


@question("Calibration of the top label", level=2)
def gaps_do_not_cancel(rng: Generator) -> Number:
    sizes = 20 * rng.integers([1, 2, 6], [4, 6, 12])
    confidence, accuracy = (
        rng.integers([40, 65, 92], [50, 76, 99]) / 100,
        rng.integers([11, 12, 15], [14, 17, 18]) / 20,
    )
    gaps = accuracy - confidence
    return Number(
        "A classifier's test cases fall in three bins."
        + table(
            ["Cases", "Mean confidence", "Correct"],
            zip(sizes, confidence, (sizes * accuracy).round().astype(int), strict=True),
        )
        + "What is its expected calibration error?",
        answer=np.average(np.abs(gaps), weights=sizes),
        solution="The gaps between accuracy and confidence have the sizes "
        + ", ".join(f"{abs(gap):.2f}" for gap in gaps)
        + ". Weight them by the bins' shares of the cases.",
        mistakes={
            "Gaps in opposite directions must not cancel.": abs(np.average(gaps, weights=sizes)),
            "Weight each bin by its size.": np.abs(gaps).mean(),
        },
    )


@question("Temperature scaling", level=2)
def at_twice_the_temperature(rng: Generator) -> Number:
    percent = np.sort(rng.integers(2, 20, 2))[::-1]
    p = np.array([100 - percent.sum(), *percent]) / 100
    return Number(
        f"A softmax model gives three classes the probabilities {p[0]}, {p[1]} and {p[2]}. What is its confidence after temperature scaling with $T = 2$?",
        answer=softmax(np.log(p) / 2)[0],
        solution="Halving the logits takes the square root of each probability. Divide the largest root by the sum of all three.",
        mistakes={
            "The roots must be made to sum to one.": np.sqrt(p[0]),
            "The logits are divided by the temperature, and not multiplied.": softmax(2 * np.log(p))[0],
        },
    )


@question("Conformal prediction sets", level=2)
def the_conformal_cutoff(rng: Generator) -> Number:
    u, alpha = rng.choice(np.arange(2, 20), 9, replace=False) / 20, rng.choice([0.2, 0.25, 0.3, 0.4])
    m, ranked = int(round(10 * alpha, 6)), np.sort(u)
    require(ranked[m - 1] != alpha)
    return Number(
        f"A model gives the true classes of nine calibration cases the probabilities {', '.join(map(str, u))}. A conformal set lists every class whose probability is at least $t$, "
        f"and may miss with probability at most {alpha}. What is the largest $t$ that the coverage theorem allows?",
        answer=ranked[m - 1],
        digits=2,
        solution=rf"Take $m = \lfloor {alpha} \times 10 \rfloor = {m}$, and count that far up from the smallest probability.",
        mistakes={
            "Use one more than the number of calibration cases.": ranked[m - 2],
            "Count from the smallest.": ranked[-m],
            "That would miss too often.": ranked[m],
        },
    )


@question("Second reading: What the guarantee leaves out", level=3)
def what_a_poor_model_costs(rng: Generator) -> Choice:
    return Choice(
        "You replace the model behind your 90% conformal sets by a much worse one, and find the threshold again from the same calibration cases. What should you expect on new cases from that population?",
        right="About the same coverage as before, with longer lists",
        wrong={
            "Lower coverage, with longer lists": "The proof of coverage never asks whether the model is good.",
            "Lower coverage, with lists as short as before": "That is the sign of a change in the population, and not of a poor model.",
            "A coverage of 90% within each of the classes": "One threshold gives only an average over the classes, with either model.",
        },
        solution="Coverage rests on exchangeability alone. The quality of the model shows in the size of the sets.",
    )
