"""Questions on covariance, conditional means, concentration and likelihood."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("01_probability/03_expectation_and_likelihood")


@question("Covariance and correlation", level=1)
def variance_of_a_difference(rng: Generator) -> Number:
    (first, second), rho = rng.integers(2, 10, 2), rng.integers(2, 10) / 10
    covariance, total = rho * first * second, first**2 + second**2
    return Number(
        f"A shop's daily takings have standard deviation {first} and its daily costs {second}. Their correlation is "
        f"{rho}. What is the variance of takings minus costs?",
        answer=total - 2 * covariance,
        digits=1,
        solution=rf"The covariance is ${rho} \times {first} \times {second} = {covariance:g}$, so the variance is "
        rf"${first}^2 + {second}^2 - 2 \times {covariance:g}$.",
        mistakes={
            "That is for uncorrelated variables.": total,
            "That is the variance of the sum. In a difference the covariance is subtracted.": total
            + 2 * covariance,
            "The covariance counts twice.": total - covariance,
        },
    )


@question("Conditional expectation", level=2)
def within_and_between(rng: Generator) -> Number:
    share, low, gap = rng.integers(1, 5) / 10, rng.integers(10, 20), rng.integers(4, 11)
    shares, means, variances = (
        np.array([1 - share, share]),
        np.array([low, low + gap]),
        rng.integers(2, 15, 2),
    )
    mean, within = shares @ means, shares @ variances
    between = shares @ (means - mean) ** 2
    return Number(
        "The minutes that a delivery takes depend on the traffic."
        + table(
            ["Traffic", "Probability", "Mean", "Variance"],
            zip(["Light", "Heavy"], shares, means, variances, strict=True),
        )
        + "What is the variance over all deliveries?",
        answer=within + between,
        digits=2,
        solution=rf"Within groups: ${shares[0]:g} \times {variances[0]} + {share} \times {variances[1]} = {within:g}$. The overall "
        rf"mean is {mean:g}, so between groups: ${shares[0]:g} \times {mean - low:g}^2 + {share} \times {means[1] - mean:g}^2 = {between:g}$. Add the two.",
        mistakes={
            "That is only the variance within groups. The groups' means differ too.": within,
            "The groups are not equally likely, so weigh their means' departures by their probabilities.": within
            + gap**2 / 4,
        },
    )


@question("The multivariate normal", level=2)
def a_second_sitting(rng: Generator) -> Parts:
    (first, second), (spread, later) = rng.integers(50, 66, 2), rng.choice([8, 10, 12, 16], 2, replace=False)
    rho, mark = rng.integers(4, 9) / 10, rng.integers(74, 92)
    return Parts(
        f"Two exam marks are multivariate normal. The first has mean {first} and standard deviation {spread}, and the "
        f"second has mean {second} and standard deviation {later}. Their correlation is {rho}. A student gets {mark} in the first.",
        [
            Number(
                "What is her expected mark in the second?",
                answer=second + rho * later / spread * (mark - first),
                digits=1,
                solution=rf"${second} + {rho} \times ({later}/{spread}) \times ({mark} - {first})$.",
                mistakes={
                    "You kept her as many standard deviations above the mean, with no regression to it.": second
                    + later / spread * (mark - first),
                    "Convert from the first exam's scale to the second's.": second + rho * (mark - first),
                },
            ),
            Number(
                "What is the standard deviation of her mark in the second, given the first?",
                answer=later * np.sqrt(1 - rho**2),
                digits=2,
                solution=rf"The first mark explains a share $\rho^2$ of the variance, which leaves ${later}\sqrt{{1 - {rho}^2}}$.",
                mistakes={
                    "The variance shrinks by that factor. The standard deviation shrinks by its root.": later
                    * (1 - rho**2),
                    r"The share explained is $\rho^2$, and not $\rho$.": later * np.sqrt(1 - rho),
                },
            ),
        ],
    )


@question("Maximum likelihood", level=2)
def a_rate_of_failure(rng: Generator) -> Number:
    lives = rng.choice(np.arange(2, 13), 3, replace=False)
    total = lives.sum()
    return Number(
        f"Three pumps ran for {lives[0]}, {lives[1]} and {lives[2]} years before failing. Their lives are independent, "
        r"with density $\theta e^{-\theta z}$. What is the maximum likelihood estimate of $\theta$?",
        answer=3 / total,
        solution=rf"The log-likelihood is $3\ln\theta - {total}\,\theta$. Its slope, $3/\theta - {total}$, is zero at $3/{total}$.",
        mistakes={
            r"That is the average life. A larger $\theta$ means shorter lives.": total / 3,
            r"Each of the three pumps contributes a factor $\theta$.": 1 / total,
        },
    )


@question("Second reading: Consistency and Fisher information", level=3)
def precision_of_a_rate(rng: Generator) -> Number:
    N, rate = rng.integers(30, 200), rng.integers(2, 10)
    return Number(
        f"Calls to a help line are counted on {N} independent days, and the maximum likelihood estimate of their daily "
        rf"rate $\theta$ is {rate}. A day's count has mean $\theta$, and equals $z$ with probability "
        r"$\theta^z e^{-\theta}/z!$. What standard error does the Fisher information give?",
        answer=np.sqrt(rate / N),
        solution=r"The second derivative of $z\ln\theta - \theta$ is $-z/\theta^2$, so the information is $1/\theta$. "
        rf"The standard error is $\sqrt{{{rate}/{N}}}$.",
        mistakes={
            "That is the variance. Take its square root.": rate / N,
            "More information means a smaller error, so divide by it.": 1 / np.sqrt(rate * N),
        },
    )


@question("Second reading: How far an average strays", level=2)
def a_guaranteed_margin(rng: Generator) -> Number:
    N, delta = 50 * rng.integers(2, 21), rng.choice([0.01, 0.02, 0.05, 0.1])
    margin = np.sqrt(np.log(2 / delta) / (2 * N))
    return Number(
        f"An error rate is measured on {N} independent cases. By Hoeffding's inequality, what margin does it miss the "
        f"true rate by, in either direction, with probability at most {delta}?",
        answer=margin,
        solution=rf"Set $2e^{{-2N\varepsilon^2}} = {delta}$. Then $\varepsilon^2 = \ln({2 / delta:g})/{2 * N} = {margin**2:.5f}$.",
        mistakes={
            "That is the square of the margin.": margin**2,
            "That allows for a miss in one direction only. Keep the factor 2 in front.": np.sqrt(
                np.log(1 / delta) / (2 * N)
            ),
        },
    )


@question("Second reading: What a confidence interval promises", level=1)
def reading_an_interval(rng: Generator) -> Choice:
    return Choice(
        "A large random sample gives a 95% confidence interval of 168 to 172 cm for the mean height of a population. What does the 95% refer to?",
        right="The share of such samples whose interval holds the population's mean",
        wrong={
            "The share of the population whose height is from 168 to 172 cm": "The interval is for the mean, and shrinks as the sample grows. People stay as varied as ever.",
            "The share of future samples whose average is from 168 to 172 cm": "This interval is centred on one average, which is itself off the truth, so that share is usually lower.",
            "The share of this sample's people whose height lies inside the interval": "In a large sample most people lie outside it.",
        },
        solution="The mean is fixed and the interval is random. The promise is about how often the recipe succeeds.",
    )


@question("Second reading: A prior, and the posterior mode", level=1)
def a_posterior_mode(rng: Generator) -> Number:
    N, m, a = rng.integers(6, 21), rng.integers(1, 4), rng.integers(1, 5)
    require(2 * m != N)
    return Number(
        f"Of {N} seeds, {m} sprouted. The prior density of the chance $q$ of sprouting is proportional to "
        f"$q^a(1 - q)^a$ with $a = {a}$. What is the posterior mode?",
        answer=(m + a) / (N + 2 * a),
        solution=f"The prior adds {a} to the count of each outcome, so the mode is $({m} + {a})/({N} + {2 * a})$.",
        mistakes={
            "That is the maximum likelihood estimate, with no prior.": m / N,
            "Both outcomes get pseudo-counts, so the total grows by $2a$.": (m + a) / (N + a),
        },
    )
