"""Questions on optimism and the penalised criteria."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("05_selection/01_training_error_and_penalties")


@question("How optimistic is the training error?", level=1)
def add_the_optimism(rng: Generator) -> Number:
    N, n, noise, err = 5 * rng.integers(4, 11), rng.integers(2, 8), rng.integers(2, 5), rng.integers(4, 15)
    require(err > noise**2 * (1 - (n + 1) / N))
    each = noise**2 / N
    return Number(
        f"Least squares with an intercept and {n} inputs is fitted to {N} cases, whose noise has standard deviation {noise}. Its expected "
        f"training error is {err}. What is its expected squared error on new outputs at the same inputs?",
        answer=err + 2 * (n + 1) * each,
        digits=2,
        solution=rf"There are $p = {n + 1}$ parameters, so add the optimism $2\sigma^2 p/N = 2 \times {noise**2} \times {n + 1}/{N}$ to {err}.",
        mistakes={
            "The intercept is a parameter too.": err + 2 * n * each,
            r"Each parameter costs $2\sigma^2/N$: half in added variance, and half in noise soaked up.": err
            + (n + 1) * each,
        },
    )


@question("One correction, five names", level=2)
def three_criteria(rng: Generator) -> Parts:
    N, p, extra, largest = (
        rng.integers(18, 31),
        rng.integers(3, 6),
        rng.integers(3, 6),
        5 * rng.integers(8, 20),
    )
    rss = largest + 5 * rng.integers(4, 14)
    s2, err = largest / (N - p - extra), rss / N
    return Parts(
        f"Two nested linear models are fitted to {N} cases."
        + table(["Model", "Parameters", "RSS"], [["Small", p, rss], ["Large", p + extra, largest]]),
        [
            Number(
                r"What is the small model's $C_p = \mathrm{RSS}/s^2 + 2p - N$, with $s^2$ chosen in the usual way?",
                answer=rss / s2 + 2 * p - N,
                digits=2,
                solution=f"The large model supplies $s^2 = {largest}/{N - p - extra} = {s2:.4f}$. So $C_p = {rss}/{s2:.4f} + {2 * p} - {N}$.",
                mistakes={
                    "With its own $s^2$, every model has $C_p = p$. Take it from the large model.": p,
                    "For $s^2$, divide the RSS by $N - p$.": rss * N / largest + 2 * p - N,
                },
            ),
            Number(
                "What is the small model's GCV?",
                answer=err / (1 - p / N) ** 2,
                solution=f"The training error is ${rss}/{N}$. Divide it by $(1 - {p}/{N})^2$.",
                mistakes={
                    "That is FPE.": err * (N + p) / (N - p),
                    "The factor is squared.": err / (1 - p / N),
                },
            ),
        ],
    )


@question("Who finds the cubic?", level=2)
def aic_against_bic(rng: Generator) -> Choice:
    N, extra, gain = rng.choice([50, 100, 200, 500, 1000]), rng.integers(1, 5), rng.integers(1, 31) / 2
    cheap, dear = 2 * extra, extra * np.log(N)
    require(min(abs(2 * gain - cheap), abs(2 * gain - dear)) > 0.5)
    verdicts = [
        "Both prefer the smaller",
        "AIC prefers the larger, and BIC the smaller",
        "Both prefer the larger",
    ]
    right = int(2 * gain > cheap) + int(2 * gain > dear)
    facts = f"Twice the gain is {2 * gain:g}, against penalties of {cheap} for AIC and {dear:.2f} for BIC."
    return Choice(
        f"Two models are fitted to {N} cases. The larger exceeds the smaller by {extra} in its number of parameters, and by {gain:g} in its maximised log-likelihood. Which model do AIC and BIC prefer?",
        right=verdicts[right],
        naive=[verdicts[2]],  # the likelihood alone
        wrong={
            **{verdicts[j]: facts for j in range(3) if j != right},
            "BIC prefers the larger, and AIC the smaller": "BIC's penalty is the heavier for all but the tiniest samples.",
        },
        solution=rf"Both use $-2\ln \hat L$. AIC charges 2 a parameter, and BIC $\ln {N}$. {facts}",
    )


@question("Second reading: Parameters that count for less than one", level=3)
def freedom_of_ridge(rng: Generator) -> Number:
    squares, penalty = (
        np.array([rng.integers(20, 60), rng.integers(5, 15), rng.integers(1, 4)]),
        rng.integers(2, 12),
    )
    kept = squares / (squares + penalty)
    return Number(
        f"Three centred inputs are perpendicular to one another, and their sums of squares are {squares[0]}, {squares[1]} and {squares[2]}. Ridge "
        f"regression has penalty {penalty} and an unpenalised intercept. What are its effective degrees of freedom?",
        answer=1 + kept.sum(),
        solution="The trace of the hat matrix is one for the intercept, plus the share that each input keeps: $1 + "
        + " + ".join(f"{d}/{d + penalty}" for d in squares)
        + "$.",
        mistakes={
            "The intercept counts for one.": kept.sum(),
            "That is the count for least squares. The penalty lowers it.": 4,
        },
    )


@question("Two loops", level=2)
def all_the_criteria_agree(rng: Generator) -> Choice:
    return Choice(
        "On one sample, AIC, FPE, GCV and $C_p$ all choose a polynomial of degree 7. What does their agreement add to the evidence for that degree?",
        right="Little, since they are nearly the same calculation",
        wrong={
            "Much, since four independent tests have concurred": "They all correct the same training error by about the same amount.",
            "Proof that the true degree is at least 7": "They admit a useless parameter with a fixed chance, however large the sample.",
            "Little, since they ignore the noise": "Each of them allows for the noise. That is what the penalty is for.",
        },
        solution="Each multiplies the training error by about $1 + 2p/N$. A wiggle in the noise that fools one fools them all.",
    )
