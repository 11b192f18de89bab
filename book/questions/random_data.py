"""Questions on random variables, averages and standard errors."""

import numpy as np
from numpy.random import Generator

from lecturekit import probability
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
        solution=f"$F(z)$ is the chance of at most $z$ faults. Start from the chance of at most {high}, and remove only the values below {low}, so that {low} itself stays in. "
        f"That gives $F({high}) - F({low - 1}) = {F[high]:g} - {F[low - 1]:g} = {F[high] - F[low - 1]:.2f}$.",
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
        solution=f"The payout is {amount} times a 0/1 variable, whose variance is $q(1 - q)$. A factor comes out of a variance "
        rf"squared, so the answer is ${amount}^2 \times {q} \times {1 - q:g} = {amount**2 * q * (1 - q):.2f}$.",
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
                solution=rf"The variance of a rate is one case's variance divided by $N$. With $q = {wrong}/{N}$, one case has $q(1 - q) = {q * (1 - q):.7f}$. "
                rf"Setting $q(1 - q)/N = {target}^2$ gives $N = {q * (1 - q):.7f}/{target}^2 = {q * (1 - q) / target**2:.1f}$.",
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
        solution=f"Only the wells were drawn independently, and repeating a reading adds nothing. So this is an average of {wells} observations, "
        rf"and its standard error is ${s}/\sqrt{{{wells}}} = {s / np.sqrt(wells):.2f}$.",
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
        right="The number of nights that this stay lasts",
        wrong={
            "The referring clinic, which is not a number": "Inputs may be categories as well as quantities.",
            "The number of stays in earlier years": "That is known on admission.",
            "The pulse on arrival, which is measured with noise": "Noisy inputs are allowed, and nearly all are noisy.",
        },
        solution="An input must be in hand when the answer is needed. The length of the stay is known only at its end.",
    )


@question("Monte Carlo and its standard error", level=2)
def two_surveys_combined(rng: Generator) -> Parts:
    small, times, sd = 10 * int(rng.integers(2, 9)), int(rng.integers(4, 10)), int(rng.integers(12, 31))
    large = small * times
    variance = sd**2 * (1 / small + 1 / large) / 4
    return Parts(
        f"Two independent surveys estimate a town's mean journey to work. The first asks {small} people and the second {large}, all drawn "
        f"independently at random. One person's journey has a standard deviation of {sd} minutes.",
        [
            Number(
                "An analyst adds the two surveys' averages and halves the sum. What is the standard error of her estimate?",
                answer=np.sqrt(variance),
                digits=2,
                solution=f"The averages have variances ${sd}^2/{small}$ and ${sd}^2/{large}$. They are independent, so these add, and halving "
                f"the sum divides its variance by four. That gives {variance:.4f}, whose root is {np.sqrt(variance):.2f}.",
                mistakes={
                    "That counts every person equally, and she counted every survey equally.": sd
                    / np.sqrt(small + large),
                    "Halving a sum divides its variance by four, and not by two.": np.sqrt(2 * variance),
                },
            ),
            Written(
                r"In general, let the surveys have sizes $N$ and $M$, and let one journey have variance $\sigma^2$. Give the first average the "
                "weight $w$ and the second $1 - w$. Show that every $w$ gives an unbiased estimate, and find the $w$ with the least variance.",
                solution=r"Both averages have the true mean $\mu$, so the estimate has mean $w\mu + (1 - w)\mu = \mu$. By independence its variance is "
                r"$w^2\sigma^2/N + (1 - w)^2\sigma^2/M$. The derivative is zero when $w/N = (1 - w)/M$, so $w = N/(N + M)$. "
                "This is the plain average of all the people.",
                scheme={
                    "Uses the linearity of means to show that there is no bias.": 1,
                    r"Writes the variance as $w^2\sigma^2/N + (1 - w)^2\sigma^2/M$.": 2,
                    "Minimises it to get $w = N/(N + M)$.": 1,
                },
            ),
            Written(
                "It emerges that the second survey did not draw people at random: it asked everyone on one train. Does that survey still deserve "
                "the weight that you found? Explain, with regard both to its mean and to its standard error.",
                solution="No. Train passengers need not have the town's mean journey, so their average may be biased, and asking more of them does "
                r"not reduce a bias. They also share a route and its delays, so their answers are dependent and $\sigma/\sqrt M$ overstates the "
                "precision. Rely on the first survey, although it is the smaller.",
                scheme={
                    "Says no, because the passengers may differ from the town, a bias that no size removes.": 2,
                    "Says that passengers on one train resemble each other, so the usual standard error is too small.": 1,
                },
            ),
        ],
    )
