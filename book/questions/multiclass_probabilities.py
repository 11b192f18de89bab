"""Questions on softmax, top-label calibration and conformal sets."""

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                solution=f"The exponentials of the logits add up to {weights.sum()}, so B has the probability ${weights[1]}/{weights.sum()} = {p[1]:.4f}$. The derivative is the forecast minus the outcome, and the outcome is 1 for the true class. That gives ${misses[1]:.3f}$.",
                mistakes={
                    "Raising the true class's logit lowers the loss.": -misses[1],
                    "Subtract one for the true class.": p[1],
                },
            ),
            Number(
                "What is its Brier score, summed over the classes?",
                answer=misses @ misses,
                solution=f"The forecasts are {p[0]:.4f}, {p[1]:.4f} and {p[2]:.4f}, and the outcome is $(0, 1, 0)$. The differences are "
                + ", ".join(f"${miss:.4f}$" for miss in misses)
                + f", and their squares add up to {misses @ misses:.3f}.",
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
        solution="The ECE is the mean size of the gap between accuracy and confidence, with each bin weighted by its cases. The accuracies are "
        + ", ".join(f"{value:.2f}" for value in accuracy)
        + ". So it is $("
        + " + ".join(rf"{size} \times {abs(gap):.2f}" for size, gap in zip(sizes, gaps, strict=True))
        + f")/{sizes.sum()} = {np.average(np.abs(gaps), weights=sizes):.3f}$.",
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
        solution="Halving the logits takes the square root of each probability, which gives "
        + ", ".join(f"{root:.4f}" for root in np.sqrt(p))
        + f". These must be rescaled to sum to one. The confidence is the largest, divided by their total of {np.sqrt(p).sum():.4f}, which is {softmax(np.log(p) / 2)[0]:.3f}.",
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
        solution=rf"A new case is equally likely to take any of the 10 ranks, so a cutoff at the $m$-th smallest value misses with probability $m/10$. The most that we can afford is $m = \lfloor {alpha} \times 10 \rfloor = {m}$. In order, the values begin {', '.join(map(str, ranked[:m]))}, so $t = {ranked[m - 1]}$.",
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
        right="The same coverage, with longer lists",
        wrong={
            "Lower coverage, with somewhat longer lists": "The proof of coverage never asks whether the model is good.",
            "Lower coverage, with lists as short as before": "That is the sign of a change in the population, and not of a poor model.",
            "A coverage of 90% within each of the classes": "One threshold gives only an average over the classes, with either model.",
        },
        solution="Coverage rests on exchangeability alone. The quality of the model shows in the size of the sets.",
    )


@question("Conformal prediction sets", level=2)
def the_smallest_value_as_a_cutoff(rng: Generator) -> Parts:
    N, new = rng.integers(12, 40), 100 * rng.integers(5, 30)
    return Parts(
        f"An app names birds from their songs. For {N} held-out recordings, its makers note the probability that it gave to the true species, and call "
        "the smallest of these $t$. For a new recording it lists every species whose probability is at least $t$. There are no ties.",
        [
            Number(
                f"It is used on {new} new recordings, exchangeable with the held-out ones. How many lists are expected to miss the true species?",
                answer=new / (N + 1),
                digits=2,
                solution=f"A list misses when the new recording's value is the smallest of all {N + 1}, itself included. Each is equally likely to be the "
                f"smallest, so the chance is $1/{N + 1}$. The expected number is ${new}/{N + 1} = {new / (N + 1):.2f}$.",
                mistakes={"The new recording is one of the values that are ranked.": new / N},
            ),
            Written(
                r"Suppose that $N$ recordings are held out, and that lists may miss with probability at most $\alpha$. Prove that this rule meets the "
                r"demand exactly when $N \ge 1/\alpha - 1$. Say where you use exchangeability.",
                solution="Let $u$ be the probability given to a new recording's true species. The list misses exactly when $u < t$, that is, when $u$ is "
                "the smallest of the $N + 1$ values. Exchangeability makes each of them equally likely to be the smallest, so the chance is $1/(N + 1)$. "
                r"That is at most $\alpha$ exactly when $N \ge 1/\alpha - 1$.",
                scheme={
                    "Says that a miss means that the new value is the smallest of $N + 1$.": 1,
                    "Uses exchangeability to give this the probability $1/(N + 1)$.": 2,
                    r"Solves $1/(N + 1) \le \alpha$.": 1,
                },
            ),
            Written(
                "The makers learn that their model is overconfident. They also learn that the held-out songs were recorded in a studio, and that users "
                "record beside roads. Which discovery threatens the coverage, and what should they do?",
                solution="The proof holds for any model, so overconfidence does not threaten it. The roads do. Noisy recordings are not exchangeable with "
                "studio ones, and their true species will tend to get lower probabilities, so the lists will miss more often than promised. "
                "Find the cutoff again from labelled recordings made by users.",
                scheme={
                    "Says that the coverage does not depend on the model's calibration.": 1,
                    "Says that the change of setting breaks exchangeability.": 1,
                    "Takes new calibration cases from the users' conditions.": 1,
                },
            ),
        ],
    )
