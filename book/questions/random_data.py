"""Questions on random variables, averages and standard errors."""

import numpy as np
from numpy.random import Generator

from lecturekit import probability
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("01_probability/01_random_data")


@question("A random variable and its value", level=1)
def from_a_distribution_function(rng: Generator) -> Number:
    F = np.append(np.sort(rng.choice(np.arange(1, 20), 4, replace=False)) / 20, 1)
    low, high = np.sort(rng.choice([1, 2, 3], 2, replace=False))
    return Number(
        r"The number of faults $\mathbf{z}$ in a roll of cloth has this distribution function."
        + table(["$z$", *range(5)], [["$F(z)$", *F]])
        + rf"What is $P({low} \le \mathbf{{z}} \le {high})$?",
        answer=F[high] - F[low - 1],
        solution=f"Take the chance of at most {high}, and remove the chance of at most {low - 1}: ${F[high]:g} - {F[low - 1]:g}$.",
        mistakes={
            f"Subtracting $F({low})$ also removes the value {low}, which is included.": F[high] - F[low],
            f"That is the chance of at most {high}, with nothing removed.": F[high],
        },
    )


@question("Mean and variance", level=1)
def variance_of_a_payout(rng: Generator) -> Number:
    q, amount = rng.integers(1, 10) / 20, rng.integers(3, 13)
    return Number(
        f"A ticket pays {amount} with probability {q}, and nothing otherwise. What is the variance of the payout?",
        answer=amount**2 * q * (1 - q),
        digits=2,
        solution=f"The payout is {amount} times a 0/1 variable, whose variance is $q(1 - q)$. A factor comes out "
        rf"squared: ${amount}^2 \times {q} \times {1 - q:g}$.",
        mistakes={
            "A constant factor comes out of a variance squared.": amount * q * (1 - q),
            "That is the mean of the square. Subtract the square of the mean.": amount**2 * q,
            "That is the standard deviation.": amount * np.sqrt(q * (1 - q)),
        },
    )


@question("Monte Carlo and its standard error", level=2)
def judging_an_error_rate(rng: Generator) -> Parts:
    N, wrong, target = 10 * rng.integers(5, 21), rng.integers(8, 20), rng.choice([0.005, 0.01])
    q = wrong / N
    return Parts(
        f"A classifier is wrong on {wrong} of {N} independent test cases.",
        [
            Number(
                "What is the standard error of its error rate?",
                answer=probability.monte_carlo_mean(np.arange(N) < wrong).std_error,
                solution=rf"The rate is $q = {wrong}/{N} = {q:.4f}$, and $\sqrt{{q(1 - q)/{N}}} = {np.sqrt(q * (1 - q) / N):.4f}$. "
                "Dividing by $N - 1$ makes next to no difference.",
                mistakes={
                    "That is the standard deviation of one case. Divide by the root of the number of cases.": np.sqrt(
                        q * (1 - q)
                    ),
                    "That is the variance of the rate. Take its square root.": q * (1 - q) / N,
                },
            ),
            Number(
                f"Take the measured rate to be the true one. For what $N$, not rounded to a whole case, would the standard error be {target}?",
                answer=q * (1 - q) / target**2,
                digits=1,
                solution=rf"Solve $\sqrt{{q(1 - q)/N}} = {target}$ with $q = {wrong}/{N}$: $N = {q * (1 - q):.5f}/{target}^2$.",
                mistakes={
                    "The standard error falls with the root of $N$, so the factor must be squared.": N
                    * np.sqrt(q * (1 - q) / N)
                    / target
                },
            ),
        ],
    )


@question("When the observations are not independent", level=2)
def repeated_readings(rng: Generator) -> Number:
    wells, readings, s = rng.integers(9, 40), rng.integers(3, 10), rng.integers(20, 90) / 10
    require(wells != readings)
    return Number(
        f"A survey takes {readings} readings from each of {wells} wells chosen at random. The readings from one well "
        f"are practically identical, and the standard deviation of all the readings is {s}. What is the standard "
        "error of their average?",
        answer=s / np.sqrt(wells),
        digits=2,
        solution=rf"Only the wells were drawn independently, so there are {wells} observations: ${s}/\sqrt{{{wells}}}$.",
        mistakes={
            "You counted every row as an independent observation, but repeats add nothing.": s
            / np.sqrt(wells * readings),
            "Divide by the square root of the number of wells.": s / wells,
        },
    )


@question("Inputs, outputs and learners", level=1)
def an_input_that_comes_too_late(rng: Generator) -> Choice:
    return Choice(
        "A hospital wants to predict, on admission, whether a patient will need intensive care. Which column of "
        "its records cannot serve as an input?",
        right="The total number of nights that this stay in hospital lasts",
        wrong={
            "The referring clinic, which is not a number": "Inputs may be categories as well as quantities.",
            "The number of stays in earlier years": "That is known on admission.",
            "The pulse on arrival, which is measured with noise": "Noisy inputs are allowed, and nearly all are noisy.",
        },
        solution="An input must be in hand when the answer is needed. The length of the stay is known only at its end.",
    )
