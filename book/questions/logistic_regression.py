"""Questions on logistic regression."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("03_regression/04_logistic_regression")


@question("Coefficients and their errors", level=2)
def reading_a_fit(rng: Generator) -> Parts:
    intercept, slope, error, x = (
        -rng.integers(20, 45) / 10,
        rng.integers(5, 13) / 10,
        rng.integers(3, 7) / 20,
        rng.integers(2, 6),
    )
    z = intercept + slope * x
    return Parts(
        f"A logistic regression for a loan's default has intercept ${intercept}$. Its one input, the number of missed payments, has "
        f"coefficient {slope} with standard error {error}.",
        [
            Number(
                f"What is the probability of default after {x} missed payments?",
                answer=expit(z),
                solution=rf"The log odds are ${intercept} + {slope} \times {x} = {round(z, 6):g}$, and the probability is $1/(1 + e^{{-z}})$.",
                mistakes={
                    "Those are the odds.": np.exp(z),
                    "That is the probability of no default.": expit(-z),
                },
            ),
            Number(
                "Using 1.96 standard errors, what is the upper end of the Wald interval for the odds ratio of one more missed payment?",
                answer=np.exp(slope + 1.96 * error),
                digits=2,
                solution=rf"Find the end on the scale of log odds, and then exponentiate: $e^{{{slope} + 1.96 \times {error}}}$.",
                mistakes={
                    "That is the end for the coefficient. Exponentiate it.": slope + 1.96 * error,
                    "The standard error belongs to the log odds, so add it first.": np.exp(slope)
                    + 1.96 * error,
                },
            ),
        ],
    )


@question("The likelihood is a loss", level=1)
def a_log_loss(rng: Generator) -> Number:
    q, y = rng.choice(np.arange(1, 10), 3, replace=False) / 10, rng.permutation([1, 0, int(rng.integers(2))])
    given = np.where(y, q, 1 - q)
    return Number(
        "A model gives three cases these probabilities of class 1."
        + table(["Case", *"ABC"], [["Probability", *q], ["Class", *y]])
        + "What is their total log loss, with natural logarithms?",
        answer=3 * evaluation.log_score(y, q),
        solution="Take the probability given to what happened: $"
        + " ".join(rf"-\ln {p:g}" for p in given)
        + "$.",
        mistakes={
            "For a case of class 0, use one minus the probability.": -np.log(q).sum(),
            "That is the mean, and the total was asked for.": -np.log(given).mean(),
        },
    )


@question("Newton's method", level=3)
def one_newton_step(rng: Generator) -> Number:
    N, m, start = rng.integers(8, 21), rng.integers(2, 8), rng.choice([-1, -0.5, 0.5])
    q = expit(start)
    step = (m - N * q) / (N * q * (1 - q))
    return Number(
        f"A logistic model has only an intercept, and {m} of its {N} training cases are of class 1. Newton's method starts at $b = {start:g}$. "
        "Where is it after one step?",
        answer=start + step,
        solution=rf"At the start $q = {q:.4f}$. The gradient is ${N}q - {m} = {N * q - m:.4f}$, and the Hessian is ${N}q(1 - q) = {N * q * (1 - q):.4f}$. Subtract their ratio from $b$.",
        mistakes={
            "You went uphill. Subtract the gradient over the Hessian.": start - step,
            "That is the minimum, which one step does not quite reach.": np.log(m / (N - m)),
        },
    )


@question("Log odds", level=1)
def a_slope_from_counts(rng: Generator) -> Number:
    counts = np.array(
        [[rng.integers(40, 90), rng.integers(5, 25)], [rng.integers(10, 40), rng.integers(15, 50)]]
    )
    odds, shares = counts[:, 1] / counts[:, 0], counts[:, 1] / counts.sum(axis=1)
    require(odds[1] > odds[0])
    return Number(
        "A logistic regression of cancelling is fitted with one input, which is 1 for a customer who complained and 0 otherwise."
        + table(
            ["Customers", "Stayed", "Cancelled"], [["No complaint", *counts[0]], ["Complained", *counts[1]]]
        )
        + "What is the input's coefficient?",
        answer=np.log(odds[1] / odds[0]),
        solution=rf"With two coefficients and two groups, the fit matches each group's log odds. The slope is $\ln({counts[1, 1]}/{counts[1, 0]}) - \ln({counts[0, 1]}/{counts[0, 0]})$.",
        mistakes={
            "That is the odds ratio. The coefficient is its logarithm.": odds[1] / odds[0],
            "You compared probabilities, and the model compares odds.": np.log(shares[1] / shares[0]),
        },
    )


@question("Separation", level=2)
def a_runaway_coefficient(rng: Generator) -> Choice:
    return Choice(
        "In a large study the classes overlap heavily, but all six patients with one rare gene fell ill. An unpenalised logistic regression reports a "
        "coefficient of 19 for the gene. What does that figure reflect?",
        right="Where the optimiser happened to stop",
        wrong={
            "A precisely measured, enormous effect": "Six patients cannot measure an odds ratio in the hundreds of millions.",
            "A false minimum, where the loss is not convex": "The loss is convex, and has no false minima.",
            "A sound estimate, since the classes overlap": "One input that predicts some cases without error is enough for separation.",
        },
        solution="This is quasi-complete separation. Raising the coefficient always lowers the loss, so there is no maximum-likelihood estimate. A penalty gives one.",
    )
