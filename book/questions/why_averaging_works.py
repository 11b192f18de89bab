"""Questions on weighted means, ambiguity and votes."""

import numpy as np
from numpy.random import Generator

from lecturekit import combining
from lecturekit.questions import Choice, Number, Parts, lecture, require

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
                solution=rf"$({v1} + {v2} + 2 \times ({c}))/4$.",
                mistakes={
                    "You left out the covariance.": (v1 + v2) / 4,
                    "The weights are squared, so divide by four.": (v1 + v2 + 2 * c) / 2,
                },
            ),
            Number(
                "If the weights sum to one, which weight on the first gauge gives the least variance?",
                answer=weights[0],
                solution=f"$(v_2 - c)/(v_1 + v_2 - 2c) = {v2 - c}/{v1 + v2 - 2 * c}$.",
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
        solution=rf"The shared part stays, and the rest is divided: ${rho} \times {v} + {1 - rho:g} \times {v}/{M}$.",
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
        solution=f"The gain is the ambiguity, whatever the output: the mean squared distance of the three from their mean, {predictions.mean():.3f}.",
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
        solution=rf"At least two err with probability $3\varepsilon^2(1 - \varepsilon) + \varepsilon^3$, which is {votes[0]:.4f} on hard cases and {votes[1]:.4f} on easy "
        f"ones. Average these with weights {share} and {1 - share:g}.",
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
        solution="Equal weights are nearly optimal for such members, and cost nothing to estimate.",
    )
