"""Questions on the regression function and local averages."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                solution="The expected squared error is the variance plus the squared distance from the mean, so the mean is best. It is $"
                + " + ".join(rf"{p} \times {d}" for p, d in zip(chances, days, strict=True))
                + f" = {mean:g}$.",
                mistakes={
                    "That is the median, which is best under absolute error.": median,
                    "Weigh each value by its probability.": days.mean(),
                },
            ),
            Number(
                "Which prediction has the least expected absolute error?",
                answer=median,
                digits=1,
                solution=f"Absolute error is least at the median. The running totals of the probabilities are {', '.join(f'{p:g}' for p in np.cumsum(chances))}, "
                f"and they first pass one half at {median} days.",
                mistakes={
                    "That is the mean, which is best under squared error.": mean,
                    "That is the likeliest value.": days[0],
                },
            ),
            Number(
                "What is the least expected squared error?",
                answer=variance,
                digits=2,
                solution="Predicting the mean leaves only the variance. "
                f"That is the mean square minus the square of the mean, ${chances @ days**2:g} - {mean:g}^2 = {variance:.2f}$.",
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
        solution=rf"The risk is the noise variance plus the mean squared distance from $f$. The first is ${noise}^2 = {noise**2:g}$, and the second "
        rf"${share} \times {above}^2 + {1 - share:g} \times {below}^2 = {excess:g}$. Their sum is {noise**2 + excess:.3f}.",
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
        solution=f"The window reaches half of its width each way, from {at - width / 2} to {at + width / 2}. The outputs inside it are {', '.join(map(str, y[inside]))}. "
        f"Their average is ${y[inside].sum()}/{inside.sum()} = {y[inside].mean():.2f}$.",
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
        solution=rf"The expected squared error is the label's variance plus the prediction's squared distance from its mean. The mean is {q}, and the variance ${q} \times {1 - q:g} = {q * (1 - q):g}$. "
        f"Adding $({q} - {guess})^2 = {(q - guess) ** 2:g}$ gives {q * (1 - q) + (q - guess) ** 2:.4f}.",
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


@question("The best prediction is a conditional mean", level=3)
def a_loss_in_proportion(rng: Generator) -> Parts:
    short, long, chance = int(rng.integers(2, 6)), int(rng.integers(8, 16)), int(rng.integers(3, 8)) / 10
    y, p = np.array([short, long]), np.array([chance, 1 - chance])
    top, bottom = p @ (1 / y), p @ (1 / y**2)
    return Parts(
        f"A job of a certain kind takes {short} days with probability {chance}, and otherwise {long} days. A planner must give one prediction $c$ for "
        r"the time $\mathbf{y}$.",
        [
            Written(
                r"Prove that for any distribution with a finite variance, the expected squared error $E[(\mathbf{y} - c)^2]$ is least at the mean.",
                solution=r"With $m$ the mean, write $\mathbf{y} - c = (\mathbf{y} - m) + (m - c)$ and square. The cross term has mean zero, because "
                r"$E[\mathbf{y} - m] = 0$. That leaves $\operatorname{Var}[\mathbf{y}] + (m - c)^2$, which is least at $c = m$.",
                scheme={
                    "Expands the square about the mean, or differentiates in $c$.": 1,
                    "Shows that the cross term, or the derivative at the mean, is zero, and concludes that this is the minimum.": 2,
                },
            ),
            Written(
                r"The planner is judged instead by her squared *relative* error, $(\mathbf{y} - c)^2/\mathbf{y}^2$. Derive her best prediction for any positive $\mathbf{y}$.",
                solution=r"The risk is $E[(1 - c/\mathbf{y})^2] = 1 - 2cE[1/\mathbf{y}] + c^2E[1/\mathbf{y}^2]$. This is a parabola that opens upwards, "
                r"and its derivative is zero at $c = E[1/\mathbf{y}]/E[1/\mathbf{y}^2]$.",
                scheme={
                    "Writes the risk as a quadratic in $c$, or takes its derivative.": 1,
                    r"Reaches $c = E[1/\mathbf{y}]/E[1/\mathbf{y}^2]$.": 2,
                },
            ),
            Number(
                "Under that relative error, what should she predict for this job?",
                answer=top / bottom,
                digits=2,
                solution=f"The best prediction is the mean of $1/y$ over the mean of $1/y^2$. These are ${chance}/{short} + {1 - chance:g}/{long} = {top:.6f}$ and "
                f"${chance}/{short**2} + {1 - chance:g}/{long**2} = {bottom:.6f}$, and their ratio is {top / bottom:.2f}.",
                mistakes={
                    "That is the mean, which is best under plain squared error.": p @ y,
                    "The weights are $1/y^2$, and not $1/y$.": 1 / top,
                },
            ),
            Written(
                "The firm adds up her predictions for a hundred such jobs to plan its year. What will happen, and how should she be judged instead?",
                solution=f"The jobs will take about {100 * p @ y:.0f} days, and her predictions add up to about {100 * top / bottom:.0f}. Relative error is hardest on "
                "overestimating a short job, so it rewards low predictions. A total needs means, so she should be judged by plain squared error.",
                scheme={
                    "Says that the total will be too low, since her prediction is below the mean.": 1,
                    "Recommends squared error, because a total needs means.": 1,
                },
            ),
        ],
    )
