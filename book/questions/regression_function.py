"""Questions on the regression function and local averages."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("03_regression/01_regression_function")


@question("The best prediction is a conditional mean", level=2)
def best_under_each_loss(rng: Generator) -> Parts:
    days = np.cumsum([rng.integers(1, 4), rng.integers(1, 3), rng.integers(1, 4), rng.integers(6, 15)])
    chances = np.array(
        [[0.4, 0.3, 0.2, 0.1], [0.35, 0.1, 0.3, 0.25], [0.4, 0.25, 0.15, 0.2]][rng.integers(3)]
    )
    mean, median = chances @ days, days[np.argmax(np.cumsum(chances) > 0.5)]
    variance = chances @ (days - mean) ** 2
    return Parts(
        "For one kind of repair, the number of days taken has this distribution."
        + table(["Days", "Probability"], zip(days, chances, strict=True)),
        [
            Number(
                "Which prediction has the least expected squared error?",
                answer=mean,
                digits=2,
                solution="The mean: $"
                + " + ".join(rf"{p} \times {d}" for p, d in zip(chances, days, strict=True))
                + "$.",
                mistakes={
                    "That is the median, which is best under absolute error.": median,
                    "Weigh each value by its probability.": days.mean(),
                },
            ),
            Number(
                "Which prediction has the least expected absolute error?",
                answer=median,
                digits=1,
                solution=f"The median. The probabilities first add up to more than one half at {median} days.",
                mistakes={
                    "That is the mean, which is best under squared error.": mean,
                    "That is the likeliest value.": days[0],
                },
            ),
            Number(
                "What is the least expected squared error?",
                answer=variance,
                digits=2,
                solution=f"It is the variance: the mean square, {chances @ days**2:g}, minus the square of the mean, ${mean:g}^2$.",
                mistakes={
                    "That is the mean square. Subtract the square of the mean.": chances @ days**2,
                    "That is its square root.": np.sqrt(variance),
                },
            ),
        ],
    )


@question("Signal plus noise", level=2)
def risk_of_a_shifted_predictor(rng: Generator) -> Number:
    noise, above, below, share = (
        rng.integers(3, 13) / 10,
        rng.integers(2, 10) / 10,
        rng.integers(5, 16) / 10,
        rng.integers(6, 9) / 10,
    )
    excess = share * above**2 + (1 - share) * below**2
    return Number(
        f"The noise has standard deviation {noise}. A predictor is {above} above the regression function on a share {share} "
        f"of the inputs, and {below} below it on the rest. What is its risk under squared error?",
        answer=noise**2 + excess,
        solution=rf"Noise variance plus mean squared distance from $f$: ${noise}^2 + {share} \times {above}^2 + {1 - share:g} \times {below}^2$.",
        mistakes={
            "That is only the excess risk. Add the variance of the noise.": excess,
            "Square each distance before averaging, or they cancel.": noise**2
            + (share * above - (1 - share) * below) ** 2,
            "The noise enters through its variance.": noise + excess,
        },
    )


@question("Averaging the neighbourhood", level=1)
def a_local_average(rng: Generator) -> Number:
    x, y = np.sort(rng.choice(np.arange(1, 25), 8, replace=False)), rng.integers(2, 30, 8)
    at, width = rng.integers(8, 18), rng.choice([5, 7])
    inside, wider = np.abs(x - at) <= width / 2, np.abs(x - at) <= width
    require(inside.sum() >= 2)
    return Number(
        "Here is a training set."
        + table(["Case", *"ABCDEFGH"], [["$x$", *x], ["$y$", *y]])
        + f"What is the local average at $x = {at}$, with a window of total width {width} centred there?",
        answer=y[inside].mean(),
        digits=2,
        solution=f"The window runs from {at - width / 2} to {at + width / 2}. The outputs inside it are {', '.join(map(str, y[inside]))}.",
        mistakes={
            "The window reaches half of its width to each side.": y[wider].mean(),
            "Average the outputs, and not the inputs.": x[inside].mean(),
        },
    )


@question("Classification is regression too", level=1)
def noise_of_a_label(rng: Generator) -> Number:
    q, guess = rng.choice([*range(1, 10), *range(11, 20)], 2, replace=False) / 20
    return Number(
        f"At some input a 0/1 label has posterior {q} of being 1. A regression on the labels predicts {guess} there. What is its "
        "expected squared error at that input?",
        answer=q * (1 - q) + (q - guess) ** 2,
        solution=rf"The label's variance plus the squared distance from its mean: ${q} \times {1 - q:g} + ({q} - {guess})^2$.",
        mistakes={
            "That is the distance from the posterior alone. The label is random too.": (q - guess) ** 2,
            "That is the least possible, for predicting the posterior itself.": q * (1 - q),
        },
    )


@question("The best prediction is a conditional mean", level=2)
def which_loss_for_a_total(rng: Generator) -> Choice:
    return Choice(
        "A charity predicts each donor's gift and adds the predictions to budget its income. Most donors give little, and a few "
        "give a great deal. It fits a flexible model to plenty of data under absolute error. What should it expect?",
        right="A total that is too low",
        wrong={
            "A total that is too high": "Large gifts pull a mean up, but hardly move a median.",
            "A total that is right on average": "That holds for conditional means, and absolute error aims at medians.",
            "A total that swings with the largest gift": "The size of the largest gift does not affect a median.",
        },
        solution="Absolute error aims at the conditional median, which lies below the mean when a few values are very large. Totals need means.",
    )
