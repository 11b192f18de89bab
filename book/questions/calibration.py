"""Questions on calibration, proper scores and net benefit."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("07_evaluation/04_calibration")


@question("The same ranking, different probabilities", level=1)
def too_sure(rng: Generator) -> Number:
    percent, power = rng.integers(8, 43), rng.integers(2, 4)
    q = percent / 100
    odds = (q / (1 - q)) ** power
    return Number(
        f"An overconfident program reports {power} times the true log odds. What probability does it give to an event whose true probability is {q}?",
        answer=expit(np.log(odds)),
        solution=f"Multiplying the log odds raises the odds to a power: $({percent}/{100 - percent})^{power} = {odds:.4f}$. Then turn odds into a probability.",
        mistakes={
            "The power applies to the odds, and not to the probability.": q**power,
            "That is a timid forecast.": expit(np.log(odds) / power**2),
        },
    )


@question("Scores that reward honesty", level=2)
def three_parts(rng: Generator) -> Parts:
    said, days = np.array([rng.integers(0, 3), rng.integers(8, 11)]) / 10, rng.choice([10, 20, 30], 2)
    wet = days * np.array([rng.integers(2, 5), rng.integers(5, 8)]) // 10
    y = np.repeat([1, 0, 1, 0], [wet[0], days[0] - wet[0], wet[1], days[1] - wet[1]])
    parts = evaluation.decompose_score(y, np.repeat(said, days))
    return Parts(
        "A forecaster uses only two probabilities of rain."
        + table(["Forecast", "Days", "Wet days"], zip(said, days, wet, strict=True)),
        [
            Number(
                "What is the Brier score?",
                answer=parts.score,
                solution=rf"A wet day costs $(1 - \hat q)^2$ and a dry one $\hat q^2$. Average over all {days.sum()} days.",
                mistakes={
                    "Square each error.": np.abs(y - np.repeat(said, days)).mean(),
                    "Compare each forecast with the day's outcome, and not with the frequency.": parts.miscalibration,
                },
            ),
            Number(
                "How much of it is miscalibration?",
                answer=parts.miscalibration,
                solution=f"Recalibration replaces the forecasts by the frequencies, {wet[0] / days[0]:g} and {wet[1] / days[1]:g}, which score {parts.score - parts.miscalibration:.4f}. Subtract that.",
                mistakes={
                    "That is the score after recalibration.": parts.score - parts.miscalibration,
                    "That is the discrimination.": parts.discrimination,
                },
            ),
        ],
    )


@question("Reliability diagrams", level=2)
def pooling_violators(rng: Generator) -> Number:
    sizes, rates = rng.choice([10, 20, 30, 40], 4), rng.integers([0, 5, 2, 8], [2, 8, 5, 11])
    require(sizes[1] != sizes[2])
    positives = sizes * rates // 10
    return Number(
        "An isotonic regression is fitted to these cases."
        + table(["Forecast", "Cases", "Positives"], zip([0.2, 0.4, 0.6, 0.8], sizes, positives, strict=True))
        + "What probability does it give in place of the forecast 0.6?",
        answer=positives[1:3].sum() / sizes[1:3].sum(),
        solution=f"The frequency falls from the second row to the third, so pool them: ${positives[1:3].sum()}/{sizes[1:3].sum()}$. The other rows are in order.",
        mistakes={
            "The fitted probabilities may not fall as the forecast rises.": rates[2] / 10,
            "Pool the cases, so that the larger group counts for more.": rates[1:3].mean() / 10,
        },
    )


@question("What miscalibration costs", level=2)
def better_than_treating_everyone(rng: Generator) -> Number:
    ill, missed, fp, t = (
        10 * rng.integers(10, 25),
        5 * rng.integers(1, 6),
        10 * rng.integers(10, 35),
        rng.choice([0.1, 0.2, 0.25]),
    )
    odds = t / (1 - t)
    ours, everyone = (ill - missed - fp * odds) / 1000, (ill - (1000 - ill) * odds) / 1000
    return Number(
        f"Of 1000 patients, {ill} are ill. At the threshold {t} a model treats {ill - missed} of the ill and {fp} of the healthy. "
        "By how much does its net benefit exceed that of treating everyone?",
        answer=ours - everyone,
        solution=f"A false positive weighs $t/(1 - t) = {odds:.4g}$. The model's net benefit is {ours:.4f}, and treating everyone has {everyone:.4f}.",
        mistakes={
            "That is its lead over treating nobody.": ours,
            "Weight false positives by the odds of the threshold.": ((1000 - ill - fp) * t - missed) / 1000,
        },
    )


@question("Repairing a real forecaster", level=3)
def what_platt_cannot_change(rng: Generator) -> Choice:
    return Choice(
        "You recalibrate a model by Platt scaling, and the fitted slope is positive. Which of these is sure to stay the same on a test set?",
        right="Its average precision",
        wrong={
            "Its Brier score": "Improving this is the purpose of the repair.",
            "Its error rate at one half": "The intercept can carry forecasts across one half. A temperature alone could not.",
            "Its mean forecast": "The intercept is there to correct that.",
        },
        solution="The map is strictly increasing, so it keeps the order of the cases, and every measure that depends on the order alone.",
    )
