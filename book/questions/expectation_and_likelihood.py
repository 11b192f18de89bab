"""Questions on covariance, conditional means, concentration and likelihood."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
        solution="The variance of a difference is the sum of the two variances, less twice the covariance. "
        rf"The covariance is ${rho} \times {first} \times {second} = {covariance:g}$, so the variance is "
        rf"${first}^2 + {second}^2 - 2 \times {covariance:g} = {total - 2 * covariance:.1f}$.",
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
        solution="The law of total variance has two terms. "
        rf"Within groups: ${shares[0]:g} \times {variances[0]} + {share} \times {variances[1]} = {within:g}$. The overall "
        rf"mean is {mean:g}, so between groups: ${shares[0]:g} \times {mean - low:g}^2 + {share} \times {means[1] - mean:g}^2 = {between:g}$. Their sum is {within + between:.2f}.",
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
                solution=rf"In a normal cloud, the output is expected to lie $\rho$ times as many standard deviations from its mean as the input does. She was ${mark - first}/{spread}$ of them above. "
                rf"So her expected mark is ${second} + {rho} \times ({mark - first}/{spread}) \times {later} = {second + rho * later / spread * (mark - first):.1f}$.",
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
                solution=rf"The first mark explains a share $\rho^2 = {rho**2:g}$ of the variance, and leaves {1 - rho**2:g}. "
                rf"The standard deviation shrinks by the root of that, to ${later}\sqrt{{{1 - rho**2:g}}} = {later * np.sqrt(1 - rho**2):.2f}$.",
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
        solution=rf"Independent densities multiply, and the lives add up to {total}, so the likelihood is $\theta^3 e^{{-{total}\theta}}$. "
        rf"Its logarithm is $3\ln\theta - {total}\,\theta$. The slope of that, $3/\theta - {total}$, is zero at $3/{total} = {3 / total:.3f}$.",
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
        solution=r"The information is minus the mean second derivative of one day's log-likelihood. That of $z\ln\theta - \theta$ is $-z/\theta^2$, so the information is $1/\theta$. "
        rf"The variance is one over $N$ times this, and the standard error is $\sqrt{{{rate}/{N}}} = {np.sqrt(rate / N):.3f}$.",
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
        solution=rf"Hoeffding's inequality bounds the chance of a miss of $\varepsilon$ by $2e^{{-2N\varepsilon^2}}$. Set this equal to {delta} and take logarithms: "
        rf"$\varepsilon^2 = \ln({2 / delta:g})/{2 * N} = {margin**2:.5f}$. Its root is {margin:.3f}.",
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
        solution=f"Likelihood times prior is the likelihood of a longer record, with {a} added to the count of each outcome. "
        f"It peaks at that record's frequency, $({m} + {a})/({N} + {2 * a}) = {(m + a) / (N + 2 * a):.3f}$.",
        mistakes={
            "That is the maximum likelihood estimate, with no prior.": m / N,
            "Both outcomes get pseudo-counts, so the total grows by $2a$.": (m + a) / (N + a),
        },
    )


@question("Conditional expectation", level=3)
def a_random_number_of_repairs(rng: Generator) -> Parts:
    jobs, spread = int(rng.integers(4, 10)), int(rng.integers(2, 4))
    hours, variance = int(rng.integers(3, 7)), int(rng.integers(1, 4))
    within, between = jobs * variance, hours**2 * spread
    return Parts(
        rf"The number $\mathbf{{x}}$ of repairs that a garage gets in a day has mean {jobs} and variance {spread}. The hours that one repair takes have "
        rf"mean {hours} and variance {variance}, independently of the other repairs and of their number. Let $\mathbf{{y}}$ be the day's total hours.",
        [
            Written(
                r"Write $m$ and $v$ for the mean and variance of one repair's hours. Find $E[\mathbf{y} \mid x]$ and $\operatorname{Var}[\mathbf{y} \mid x]$. "
                r"Hence derive the mean and variance of $\mathbf{y}$ in terms of those of $\mathbf{x}$.",
                solution=r"Given $x$, the total is a sum of $x$ independent terms, so its mean is $mx$ and its variance $vx$. The tower rule gives "
                r"$E[\mathbf{y}] = mE[\mathbf{x}]$. The law of total variance gives $E[v\mathbf{x}] + \operatorname{Var}[m\mathbf{x}]$, "
                r"which is $vE[\mathbf{x}] + m^2\operatorname{Var}[\mathbf{x}]$.",
                scheme={
                    "Finds the conditional mean $mx$ and the conditional variance $vx$.": 2,
                    r"Uses the tower rule to get $mE[\mathbf{x}]$.": 1,
                    r"Uses the law of total variance to get $vE[\mathbf{x}] + m^2\operatorname{Var}[\mathbf{x}]$.": 2,
                },
            ),
            Number(
                "What is the variance of this garage's total?",
                answer=within + between,
                digits=0,
                solution=rf"Among days with the same number of repairs, the variance averages ${variance} \times {jobs} = {within}$. Between such groups "
                rf"of days it is ${hours}^2 \times {spread} = {between}$. The total variance is their sum, {within + between}.",
                mistakes={
                    "That takes the number of repairs to be fixed.": within,
                    "The mean hours come out of the variance squared.": within + hours * spread,
                },
            ),
            Written(
                "A booking system would reveal each day's number of repairs in advance, and nothing else. Its vendor promises to cut the standard "
                "deviation of the garage's error in forecasting the total to a tenth. What can the system really achieve?",
                solution=f"Knowing $x$, the garage forecasts the conditional mean, and its mean squared error is the variance within groups, {within}. "
                f"Without the system it is {within + between}. So the standard deviation of the error falls to {np.sqrt(within / (within + between)):.2f} of "
                "what it was, and not to a tenth. The rest comes from the lengths of the repairs, about which their number says nothing.",
                scheme={
                    "Says that the variance within groups remains.": 2,
                    f"Takes a square root to find a factor of about {np.sqrt(within / (within + between)):.2f}, and rejects the promise.": 1,
                },
            ),
        ],
    )


@question("Maximum likelihood", level=3)
def a_likelihood_with_an_edge(rng: Generator) -> Parts:
    waits = rng.choice(np.arange(2, 25), int(rng.integers(4, 7)), replace=False)
    N, share = len(waits), int(rng.choice([75, 80, 85, 90])) / 100
    return Parts(
        r"Buses leave exactly every $\theta$ minutes. A passenger who arrives at random waits for a time that is uniform between zero and $\theta$. "
        f"Her waits on {N} independent days were {', '.join(map(str, waits[:-1]))} and {waits[-1]} minutes.",
        [
            Written(
                r"Write down the likelihood for every $\theta > 0$, and find the maximum likelihood estimate. Why does setting a derivative to zero not find it?",
                solution=rf"Each wait has density $1/\theta$ if it is at most $\theta$, and zero otherwise. So the likelihood is zero for $\theta < {waits.max()}$, "
                rf"and $1/\theta^{N}$ from there on. That falls as $\theta$ grows, so the estimate is the longest wait, {waits.max()}. "
                "The peak is at a jump, and not at a point where the curve is level.",
                scheme={
                    rf"Gives $1/\theta^{N}$.": 1,
                    f"Says that the likelihood is zero below {waits.max()}.": 1,
                    f"Concludes that the estimate is {waits.max()}, at an edge where the slope is not zero.": 2,
                },
            ),
            Number(
                rf"Over repeated samples of this size, what is the probability that all the waits are shorter than {share} times the true $\theta$?",
                answer=share**N,
                solution=f"One wait is that short with probability {share}. The waits are independent, so all {N} are with probability ${share}^{N} = {share**N:.3f}$.",
                mistakes={
                    "That is for one wait.": share,
                    "That is the chance that at least one is longer.": 1 - share**N,
                },
            ),
            Written(
                "Is the maximum likelihood estimate unbiased? A friend prefers twice the average wait. Give one merit of that estimate, and one fault.",
                solution=r"No wait can exceed $\theta$, so the longest falls short of it and is too small on average. A wait has mean $\theta/2$, so twice "
                "the average is unbiased. But it can come out below the longest wait, a value that the data have ruled out. It also varies more.",
                scheme={
                    r"Says that the estimate is biased downwards, because it never exceeds $\theta$.": 1,
                    "Shows that twice the average is unbiased.": 1,
                    "Says that it can be smaller than an observed wait, or that it varies more.": 1,
                },
            ),
        ],
    )
