"""Questions on logistic regression."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                solution=rf"The linear part gives the log odds, $z = {intercept} + {slope} \times {x} = {round(z, 6) + 0:g}$. "
                rf"The logistic function turns them into the probability $1/(1 + e^{{-z}}) = {expit(z):.3f}$.",
                mistakes={
                    "Those are the odds.": np.exp(z),
                    "That is the probability of no default.": expit(-z),
                },
            ),
            Number(
                "Using 1.96 standard errors, what is the upper end of the Wald interval for the odds ratio of one more missed payment?",
                answer=np.exp(slope + 1.96 * error),
                digits=2,
                solution=rf"The standard error belongs to the log odds, so find the end there: ${slope} + 1.96 \times {error} = {slope + 1.96 * error:g}$. "
                rf"The odds ratio is its exponential, $e^{{{slope + 1.96 * error:g}}} = {np.exp(slope + 1.96 * error):.2f}$.",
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
        solution="Each case costs minus the logarithm of the probability given to what happened, which for class 0 is one minus the table's entry. The total is $"
        + " ".join(rf"-\ln {p:g}" for p in given)
        + f" = {-np.log(given).sum():.3f}$.",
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
        solution=rf"Newton's method subtracts the gradient over the Hessian. At the start every case has $q = 1/(1 + e^{{-b}}) = {q:.5f}$. The gradient is ${N}q - {m} = {N * q - m:.4f}$, "
        rf"and the Hessian is ${N}q(1 - q) = {N * q * (1 - q):.4f}$. So $b$ moves by ${step:.4f}$, to ${start + step:.3f}$.",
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
        solution="With two coefficients and two groups, the fit matches each group's log odds. "
        rf"The slope is their difference, $\ln({counts[1, 1]}/{counts[1, 0]}) - \ln({counts[0, 1]}/{counts[0, 0]}) = {np.log(odds[1] / odds[0]):.3f}$.",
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


@question("Separation", level=3)
def descent_without_an_end(rng: Generator) -> Parts:
    x = np.array([-rng.integers(1, 5), *np.sort(rng.choice(np.arange(1, 8), 2, replace=False))])
    y, rate = np.array([0, 1, 1]), int(rng.integers(1, 5)) / 10
    gradient = (0.5 - y) @ x
    return Parts(
        "A logistic model has the log odds $bx$, with no intercept. Its loss $J(b)$ is the total log loss, in natural logarithms, of these cases."
        + table(["Case", *"ABC"], [["$x$", *x], ["$y$", *y]]),
        [
            Written(
                r"Starting from the likelihood of independent labels, derive $J'(b) = \sum_i (q_i - y_i)x_i$, where $q_i$ is the model's probability of class 1. Show that $J$ is convex.",
                solution=r"A label has probability $q_i^{y_i}(1 - q_i)^{1 - y_i}$, with $q_i = 1/(1 + e^{-bx_i})$. Minus the logarithm of their product is "
                r"$J = \sum_i [\ln(1 + e^{bx_i}) - y_i bx_i]$. The first term has the derivative $q_i x_i$, which gives $J'$. Differentiating again gives "
                r"$J'' = \sum_i q_i(1 - q_i)x_i^2$, which cannot be negative.",
                scheme={
                    "Writes minus the log-likelihood as a sum over the cases.": 1,
                    "Differentiates it to reach the stated gradient.": 2,
                    r"Finds $J'' = \sum_i q_i(1 - q_i)x_i^2$, and notes that it is not negative.": 1,
                },
            ),
            Number(
                f"Gradient descent starts at $b = 0$, with the rate {rate}. Where is it after one step?",
                answer=-rate * gradient,
                digits=2,
                solution=rf"At the start every $q_i$ is one half, so the gradient is $({x[0]} - {x[1]} - {x[2]})/2 = {gradient:g}$. "
                rf"Descent steps against the gradient, to ${rate} \times {-gradient:g} = {-rate * gradient:.2f}$.",
                mistakes={
                    "You went uphill.": rate * gradient,
                    "The loss is the total, and not the mean.": -rate * gradient / 3,
                },
            ),
            Written(
                r"A colleague says that $J$ is convex, so the descent must settle at a minimum. Use the sign of $J'$ to show that it never does here. "
                r"Why does adding $\lambda b^2/2$ to the loss, with $\lambda > 0$, give it one?",
                solution="Case A has $q - y > 0$ and $x < 0$, and the others have $q - y < 0$ and $x > 0$. Every term of $J'$ is therefore negative, whatever $b$ is, and $b$ "
                r"grows for ever. The classes are separated, and convexity does not promise that a minimum exists. With the penalty the derivative is $J' + \lambda b$. "
                "That is negative at zero and positive for large $b$, since $J'$ is bounded, so it crosses zero.",
                scheme={
                    "Shows that every term of the gradient is negative for every $b$.": 2,
                    "Says that the classes are separated, so there is no minimum to settle at.": 1,
                    "Argues that the penalty outgrows any fall in the loss, which gives a finite minimum.": 1,
                },
            ),
        ],
    )
