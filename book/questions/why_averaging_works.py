"""Questions on weighted means, ambiguity and votes."""

import numpy as np
from numpy.random import Generator

from lecturekit import combining
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require

question = lecture("06_combining/01_why_averaging_works")


@question("Two estimators", level=2)
def two_gauges(rng: Generator) -> Parts:
    v1, v2, c = rng.integers(3, 9), rng.integers(10, 25), rng.choice([-2, -1, 1, 2])
    C = np.array([[v1, c], [c, v2]])
    weights = combining.optimal_weights(C)
    return Parts(
        f"Two unbiased gauges have error variances {v1} and {v2}, and the covariance of their errors is ${c}$.",
        [
            Number(
                "What is the variance of their plain mean?",
                answer=combining.combined_variance(C, [0.5, 0.5]),
                digits=2,
                solution="The variance of a sum is the two variances plus twice the covariance, and halving the sum divides that by four. "
                rf"So it is $({v1} + {v2} + 2 \times ({c}))/4 = {(v1 + v2 + 2 * c) / 4:g}$.",
                mistakes={
                    "You left out the covariance.": (v1 + v2) / 4,
                    "The weights are squared, so divide by four.": (v1 + v2 + 2 * c) / 2,
                },
            ),
            Number(
                "If the weights sum to one, which weight on the first gauge gives the least variance?",
                answer=weights[0],
                solution="The variance $w^2 v_1 + (1 - w)^2 v_2 + 2w(1 - w)c$ is a parabola in $w$. Its derivative is zero at "
                f"$w = (v_2 - c)/(v_1 + v_2 - 2c) = {v2 - c}/{v1 + v2 - 2 * c} = {weights[0]:.3f}$.",
                mistakes={
                    "That ignores the covariance.": v2 / (v1 + v2),
                    "That is the second gauge's weight. The better one gets more.": weights[1],
                },
            ),
        ],
    )


@question("Many estimators", level=1)
def a_correlated_crowd(rng: Generator) -> Number:
    M, v, rho = rng.integers(3, 13), rng.integers(2, 13), rng.integers(2, 8) / 10
    return Number(
        f"Each of {M} forecasters has error variance {v}, and every pair's errors have correlation {rho}. What is the variance of their mean?",
        answer=rho * v + (1 - rho) * v / M,
        digits=2,
        solution=rf"Averaging leaves the shared part of the variance, ${rho} \times {v} = {rho * v:g}$. It divides the other {(1 - rho) * v:g} by the {M} members. "
        f"The total is ${rho * v:g} + {(1 - rho) * v:g}/{M} = {rho * v + (1 - rho) * v / M:.2f}$.",
        mistakes={
            "That is for uncorrelated forecasters.": v / M,
            "That is the floor, which only endless forecasters would reach.": rho * v,
        },
    )


@question("From numbers to models", level=2)
def error_from_ambiguity(rng: Generator) -> Number:
    predictions, truth = rng.choice(np.arange(4, 20), 3, replace=False), rng.integers(5, 19)
    parts = combining.decompose_ambiguity([truth], [predictions])
    return Number(
        f"Three equally weighted models predict {predictions[0]}, {predictions[1]} and {predictions[2]} for a case whose output you have not seen. By how much will "
        "the squared error of their mean be lower than the mean of their squared errors?",
        answer=parts.ambiguity,
        digits=2,
        solution=f"Whatever the output, the gain is the ambiguity: the members' mean squared distance from their own mean, {predictions.mean():.3f}. The squared distances are "
        + ", ".join(f"{value:.3f}" for value in (predictions - predictions.mean()) ** 2)
        + f", and their mean is {parts.ambiguity:.2f}.",
        mistakes={
            "The mean gains whenever the members disagree.": 0,
            "Average the squared distances over all three members.": predictions.var(ddof=1),
        },
    )


@question("Votes", level=3)
def easy_and_hard_cases(rng: Generator) -> Number:
    share, hard, easy = rng.integers(2, 7) / 20, rng.integers(6, 10) / 10, rng.integers(1, 6) / 20
    each, votes = (
        share * hard + (1 - share) * easy,
        [combining.majority_error(rate, 3) for rate in (hard, easy)],
    )
    require(each < 0.45)
    return Number(
        f"A share {share} of the cases is hard. Each of three classifiers errs on a hard case with probability {hard}, and on an easy one with probability "
        f"{easy}. Given the kind of case, they err independently. With two classes, what is the error rate of their majority vote?",
        answer=share * votes[0] + (1 - share) * votes[1],
        solution=r"The errors are independent only within a kind of case, so take the kinds in turn. At least two err with probability $3\varepsilon^2(1 - \varepsilon) + \varepsilon^3$, "
        f"which is {votes[0]:.4f} on hard cases and {votes[1]:.4f} on easy ones. Averaging with weights {share} and {1 - share:g} gives {share * votes[0] + (1 - share) * votes[1]:.3f}.",
        mistakes={
            "That treats their errors as independent overall, but they share the hard cases.": combining.majority_error(
                each, 3
            ),
            "That is one classifier's error rate.": each,
        },
    )


@question("Second reading: The best weights for many members", level=2)
def a_short_record(rng: Generator) -> Choice:
    return Choice(
        "Ten unbiased forecasters are about equally good, and their errors are moderately correlated. You have their errors on twelve past occasions. "
        "Which combination should have the least error in future?",
        right="Their plain mean",
        wrong={
            "The one with the best record": "One forecaster keeps all of its own error, and the record is mostly luck.",
            "The optimal weights for the estimated covariances": "Nine free weights fitted to twelve cases overfit badly.",
            "The mean of the best two": "Two average away less of the individual error than ten, and they were picked largely by luck.",
        },
        solution="Weights are parameters, and a short record fits them to its accidents. For members that are about equally good the best weights are nearly equal, so there is little to gain by estimating them and much variance to lose. The plain mean estimates nothing.",
    )


@question("Many estimators", level=3)
def laboratories_and_readings(rng: Generator) -> Parts:
    L, n, a, b = rng.integers([2, 3, 2, 6], [6, 9, 9, 25])
    variance = a / L + b / (L * n)
    return Parts(
        f"Each of {L} laboratories takes {n} readings of one quantity. A reading's error is its laboratory's offset, which has variance {a} and is the "
        f"same for all its readings, plus noise of variance {b}. All offsets and noises are independent, with mean zero.",
        [
            Number(
                "What is the variance of the mean of all the readings?",
                answer=variance,
                digits=2,
                solution=f"Within a laboratory only the noise is averaged, so its mean has variance ${a} + {b}/{n} = {a + b / n:.3f}$. "
                f"The {L} laboratories are independent, so dividing by {L} gives {variance:.2f}.",
                mistakes={
                    "Readings from one laboratory are correlated.": (a + b) / (L * n),
                    "The offsets of different laboratories are averaged too.": a + b / (L * n),
                },
            ),
            Written(
                r"Call the two variances $a$ and $b$. Find the correlation $\rho$ of two readings from one laboratory. By adding up covariances, show that the mean of "
                r"its $n$ readings has variance $\rho v + (1 - \rho)v/n$, where $v = a + b$.",
                solution=r"Two readings share only the offset, so their covariance is $a$ and $\rho = a/(a + b)$. The variance of the sum has $n$ terms equal "
                r"to $v$ and $n(n - 1)$ equal to $\rho v$. Dividing by $n^2$ gives $v/n + (n - 1)\rho v/n = \rho v + (1 - \rho)v/n$.",
                scheme={
                    r"Finds $\rho = a/(a + b)$.": 1,
                    "Counts $n$ variances and $n(n - 1)$ covariances.": 2,
                    "Divides by $n^2$ and reaches the result.": 1,
                },
            ),
            Written(
                "You can double the readings in each laboratory, or double the laboratories, at the same price. Which is better, and why? "
                "What does the same argument say to someone who wants to improve an average of five hundred similar models?",
                solution="With $L$ laboratories the variance is $a/L + b/(Ln)$. Doubling $L$ halves both terms, and doubling $n$ only the second, so double the laboratories. "
                "Five hundred similar models are like readings from one laboratory: their own errors have been averaged away, and the shared one remains. "
                "Add good models that err differently.",
                scheme={
                    "Doubles the laboratories, because only that lowers the variance from the offsets.": 2,
                    "Says that the models are at the floor set by their correlation, and need to be less alike.": 1,
                },
            ),
        ],
    )
