"""Questions on calibration, proper scores and net benefit."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("07_evaluation/04_calibration")


@question("The same ranking, different probabilities", level=1)
def too_sure(rng: Generator) -> Number:
    percent, power = rng.integers(8, 43), rng.integers(2, 4)
    q = percent / 100
    odds = (q / (1 - q)) ** power
    return Number(
        f"An overconfident program reports {power} times the true log odds. What probability does it give to an event whose true probability is {q}?",
        answer=expit(np.log(odds)),
        solution=f"Multiplying the log odds raises the odds to a power: $({percent}/{100 - percent})^{power} = {odds:.4f}$. The probability is the odds over one plus the odds, or {odds / (1 + odds):.3f}.",
        mistakes={
            "The power applies to the odds, and not to the probability.": q**power,
            "That is a timid forecast.": expit(np.log(odds) / power**2),
        },
    )


@question("Second reading: Three parts of a score", level=2)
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
                solution=r"A wet day costs $(1 - \hat q)^2$ and a dry one $\hat q^2$. The total is $"
                + " + ".join(
                    rf"{w} \times {1 - q:g}^2 + {d - w} \times {q:g}^2"
                    for q, d, w in zip(said, days, wet, strict=True)
                )
                + f" = {parts.score * days.sum():g}$. Dividing by the {days.sum()} days gives {parts.score:.4f}.",
                mistakes={
                    "Square each error.": np.abs(y - np.repeat(said, days)).mean(),
                    "Compare each forecast with the day's outcome, and not with the frequency.": parts.miscalibration,
                },
            ),
            Number(
                "How much of it is miscalibration?",
                answer=parts.miscalibration,
                solution=f"Recalibration replaces the forecasts by the frequencies, {wet[0] / days[0]:g} and {wet[1] / days[1]:g}, which score {parts.score - parts.miscalibration:.4f}. "
                f"Miscalibration is what that saves: ${parts.score:.4f} - {parts.score - parts.miscalibration:.4f}$, or {parts.miscalibration:.3f}.",
                mistakes={
                    "That is the score after recalibration.": parts.score - parts.miscalibration,
                    "That is the discrimination.": parts.discrimination,
                },
            ),
        ],
    )


@question("Second reading: Letting the data choose the bins", level=2)
def pooling_violators(rng: Generator) -> Number:
    sizes, rates = rng.choice([10, 20, 30, 40], 4), rng.integers([0, 5, 2, 8], [2, 8, 5, 11])
    require(sizes[1] != sizes[2])
    positives = sizes * rates // 10
    return Number(
        "An isotonic regression is fitted to these cases."
        + table(["Forecast", "Cases", "Positives"], zip([0.2, 0.4, 0.6, 0.8], sizes, positives, strict=True))
        + "What probability does it give in place of the forecast 0.6?",
        answer=positives[1:3].sum() / sizes[1:3].sum(),
        solution=f"The fit may not fall as the forecast rises. The frequency falls from {rates[1] / 10:g} in the second row to {rates[2] / 10:g} in the third, so pool their cases: "
        f"${positives[1:3].sum()}/{sizes[1:3].sum()} = {positives[1:3].sum() / sizes[1:3].sum():.3f}$. The other rows are in order.",
        mistakes={
            "The fitted probabilities may not fall as the forecast rises.": rates[2] / 10,
            "Pool the cases, so that the larger group counts for more.": rates[1:3].mean() / 10,
        },
    )


@question("Second reading: Decision curves", level=2)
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
        solution=f"Net benefit counts the true positives, less the false ones at the weight $t/(1 - t) = {odds:.4f}$. "
        rf"The model has $({ill - missed} - {fp} \times {odds:.4f})/1000 = {ours:.4f}$, and treating everyone has $({ill} - {1000 - ill} \times {odds:.4f})/1000 = {everyone:.4f}$. "
        f"The difference is ${ours - everyone:.3f}$.",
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
        solution="Ask whether a measure uses the values of the forecasts or only their order. The map is strictly increasing, so it changes the values and keeps the order. A measure that depends on the order alone is therefore unchanged.",
    )


@question("Scores that reward honesty", level=3)
def calibrated_but_blunt(rng: Generator) -> Parts:
    w, low, high = rng.integers(2, 7) / 10, rng.integers(1, 4) / 20, rng.integers(11, 18) / 20
    mean, gain = w * high + (1 - w) * low, w * (1 - w) * (high - low) ** 2
    return Parts(
        f"A share {w} of a clinic's patients have a symptom. The chance of disease is {high} with it and {low} without. Program A reports whichever of these "
        f"applies. Program B tells everyone the prevalence, {mean:g}.",
        [
            Number(
                "By how much does B's expected Brier score exceed A's?",
                answer=gain,
                digits=4,
                solution=rf"A forecast of $q$ that is right has the expected score $q(1 - q)$. So B scores ${mean:g} \times {1 - mean:g} = {mean * (1 - mean):.6f}$. "
                rf"A scores ${w} \times {high * (1 - high):g} + {1 - w:g} \times {low * (1 - low):g} = {mean * (1 - mean) - gain:.6f}$. The difference is {gain:.4f}.",
                mistakes={
                    "That is B's whole score.": mean * (1 - mean),
                    "Two calibrated programs need not be equally good.": 0,
                },
            ),
            Written(
                r"Show that both programs are calibrated. Then let the true chance $\mathbf{q}$ vary in any way between patients, and show that forecasting "
                r"its mean to everyone costs $\operatorname{Var}[\mathbf{q}]$ more in expected Brier score than forecasting $\mathbf{q}$ itself.",
                solution="The patients to whom A gives a forecast are one group, whose chance is that forecast. B gives its forecast to everyone, and their chance is the prevalence. "
                r"At a true chance $q$, the forecast $v$ has the expected score $q(1 - v)^2 + (1 - q)v^2 = (v - q)^2 + q(1 - q)$. The second term is what forecasting $q$ costs. "
                r"With $v = E[\mathbf{q}]$, the mean of the first over the patients is $\operatorname{Var}[\mathbf{q}]$.",
                scheme={
                    "For each program, checks the chance of disease among those who get a given forecast.": 1,
                    "Writes the expected score as $(v - q)^2 + q(1 - q)$.": 2,
                    "Averages over the patients, and recognises the variance.": 1,
                },
            ),
            Written(
                "A doctor treats when the forecast reaches the threshold $t$ that her costs imply. For which $t$ does A give her a lower risk than B? Could recalibrating B close the gap?",
                solution=f"For $t$ between {low} and {high}. There A treats just the patients with the symptom, which is the Bayes rule, while B treats all or none and so is wrong for one group. "
                "Outside that range they decide alike. Recalibration maps equal forecasts to equal forecasts, so it cannot separate the groups, and B is calibrated already.",
                scheme={
                    "Gives the range between the two chances, where B must treat both groups alike.": 2,
                    "Says no, because recalibration cannot separate patients who have the same forecast.": 1,
                },
            ),
        ],
    )
