"""Questions on optimism and the penalised criteria."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
        solution=rf"The training error is too low by the optimism, $2\sigma^2 p/N$. With the intercept there are $p = {n + 1}$ parameters, so the optimism is "
        rf"$2 \times {noise**2} \times {n + 1}/{N} = {2 * (n + 1) * each:.3f}$. Adding it to {err} gives {err + 2 * (n + 1) * each:.2f}.",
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
                solution=f"The large model is the less likely to be biased, so it supplies $s^2 = {largest}/{N - p - extra} = {s2:.4f}$. "
                f"So $C_p = {rss}/{s2:.4f} + {2 * p} - {N} = {rss / s2 + 2 * p - N:.2f}$.",
                mistakes={
                    "With its own $s^2$, every model has $C_p = p$. Take it from the large model.": p,
                    "For $s^2$, divide the RSS by $N - p$.": rss * N / largest + 2 * p - N,
                },
            ),
            Number(
                "What is the small model's GCV?",
                answer=err / (1 - p / N) ** 2,
                solution=f"GCV inflates the training error by a factor that grows with $p/N$. The training error is ${rss}/{N} = {err:.4f}$. "
                f"Dividing it by $(1 - {p}/{N})^2 = {(1 - p / N) ** 2:.5f}$ gives {err / (1 - p / N) ** 2:.3f}.",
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
        solution=rf"Both use $-2\ln \hat{{\mathcal{{L}}}}$. AIC charges 2 a parameter, and BIC $\ln {N}$. {facts}",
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
        solution="The effective degrees of freedom are the trace of the hat matrix. The intercept counts for one, and an input with sum of squares $a$ "
        r"for $a/(a + \lambda)$. So the trace is $1 + "
        + " + ".join(f"{d}/{d + penalty}" for d in squares)
        + f" = {1 + kept.sum():.3f}$.",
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
            "Little, since they make no allowance for the noise in the outputs": "Each of them allows for the noise. That is what the penalty is for.",
        },
        solution="Each multiplies the training error by about $1 + 2p/N$. A wiggle in the noise that fools one fools them all.",
    )


@question("How optimistic is the training error?", level=3)
def a_mean_for_each_group(rng: Generator) -> Parts:
    G, m, noise = rng.integers([3, 3, 2], [11, 7, 10])
    N = G * m
    rss = noise * (N - G) + rng.integers(-3, 4)
    return Parts(
        f"A field trial grows {G} varieties of wheat on {m} plots each. The yields have independent noise of known variance {noise}. "
        f"A learner predicts each plot by the mean yield of its variety, and leaves a residual sum of squares of {rss}.",
        [
            Number(
                "Give an unbiased estimate of its expected squared error on new yields from the same plots.",
                answer=(rss + 2 * noise * G) / N,
                digits=2,
                solution=f"The training error is ${rss}/{N} = {rss / N:.3f}$. The fit is least squares with one parameter for each variety, so the optimism is "
                rf"$2 \times {noise} \times {G}/{N} = {2 * noise * G / N:.3f}$. Their sum is {(rss + 2 * noise * G) / N:.2f}.",
                mistakes={
                    "That is the training error.": rss / N,
                    r"Each parameter costs $2\sigma^2/N$.": (rss + noise * G) / N,
                },
            ),
            Written(
                r"Take $G$ groups of $m$ cases, with noise variance $\sigma^2$. Find the covariance of an output with its own fitted value, "
                "and derive the optimism from it. Check your result for $m = 1$ by a direct argument.",
                solution="A fitted value is the mean of $m$ independent outputs, and only the case's own is correlated with that output. "
                r"So the covariance is $\sigma^2/m$. The optimism is twice the mean covariance, $2\sigma^2/m = 2\sigma^2 G/N$. For $m = 1$ the "
                r"training error is zero, and a new output differs from the fit by two independent noises, which gives $2\sigma^2$.",
                scheme={
                    r"Finds the covariance $\sigma^2/m$, using the independence of the other outputs.": 2,
                    r"Doubles the mean covariance, to get $2\sigma^2/m$.": 1,
                    r"For $m = 1$, finds a training error of zero and a new error of $2\sigma^2$.": 1,
                },
            ),
            Written(
                "A colleague ignores the varieties, sorts the plots by yield, and cuts that list into as many equal groups. The same formula "
                "now gives a far lower estimate. Should you believe it? Give the reason, in terms of the covariance.",
                solution="No. The groups were chosen from the outputs. A plot with high noise is moved to a group with a high mean, so its fitted "
                r"value follows its output far more closely than $\sigma^2/m$ allows for. The optimism is still twice the mean covariance, but "
                "counting the means no longer measures it, and the estimate is too low.",
                scheme={
                    "Says no, because the grouping itself was fitted to the outputs.": 1,
                    "Says that the covariance is then larger than the count of means implies, so the estimate is too low.": 2,
                },
            ),
        ],
    )
