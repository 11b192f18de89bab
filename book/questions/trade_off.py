"""Questions on trading bias for variance."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from lecturekit import plots
from lecturekit.questions import Choice, Drawing, Number, Parts, lecture

question = lecture("04_bias_variance/02_trade_off")


@question("Neighbours", level=2)
def neighbours_on_a_parabola(rng: Generator) -> Number:
    reach, curve, noise = rng.integers(1, 4), rng.integers(1, 9) / 10, rng.integers(1, 5)
    k, total = 2 * reach + 1, 2 * sum(j * j for j in range(reach + 1))
    bias = curve * total / k
    return Number(
        f"There is one training case at every whole number, $f(x) = {curve}x^2$, and the noise has standard deviation {noise}. What is the MSE "
        f"against $f$ of the average of the {k} nearest neighbours, at $x = 0$?",
        answer=bias**2 + noise**2 / k,
        solution=rf"The neighbours run from $-{reach}$ to ${reach}$, so the bias is ${curve} \times {total}/{k} = {bias:.4f}$. Square it, and add the variance ${noise}^2/{k}$.",
        mistakes={
            "That is the variance alone. The neighbours lie where $f$ is higher.": noise**2 / k,
            "The bias must be squared.": bias + noise**2 / k,
        },
    )


@question("Second reading: More inputs", level=1)
def how_near_is_near(rng: Generator) -> Number:
    N, k, n = 100 * rng.integers(2, 21), rng.choice([5, 10, 20]), rng.integers(4, 21)
    return Number(
        f"There are {N} cases, spread uniformly over the unit cube in {n} dimensions. What side must a smaller cube have to hold {k} of them on average?",
        answer=(k / N) ** (1 / n),
        solution=f"Its volume must be ${k}/{N}$, so its side is $({k}/{N})^{{1/{n}}}$.",
        mistakes={
            "That is the volume, which is the side only in one dimension.": k / N,
            "That is the side in two dimensions.": np.sqrt(k / N),
        },
    )


@question("Prior knowledge as a penalty", level=3)
def shrinking_one_slope(rng: Generator) -> Parts:
    squares, penalty, slope, noise = (
        rng.integers(2, 9),
        rng.integers(1, 7),
        rng.choice([0.5, 1, 1.5]),
        rng.integers(2, 5),
    )
    c = squares / (squares + penalty)
    bias, variance = (1 - c) * slope, c**2 * noise**2 / squares
    return Parts(
        rf"One centred input has $\sum_i x_i^2 = {squares}$. The true slope is {slope:g}, and the noise has standard deviation {noise}. The slope is "
        f"estimated by ridge regression with penalty {penalty}.",
        [
            Number(
                "What is the variance of the estimate?",
                answer=variance,
                solution=rf"Ridge multiplies least squares by $c = {squares}/{squares + penalty}$, so the variance is $c^2 \times {noise}^2/{squares}$.",
                mistakes={
                    "That is the variance of least squares.": noise**2 / squares,
                    "The factor comes out of a variance squared.": c * noise**2 / squares,
                },
            ),
            Number(
                "What is the MSE of the estimate?",
                answer=bias**2 + variance,
                solution=rf"With $c = {squares}/{squares + penalty}$, the squared bias is $(1 - c)^2 \times {slope:g}^2 = {bias**2:.4f}$ and the variance is {variance:.4f}.",
                mistakes={
                    "Shrinking also causes bias.": variance,
                    "The bias must be squared.": bias + variance,
                },
            ),
        ],
    )


@question("More data moves the balance", level=2)
def where_the_curves_cross(rng: Generator) -> Number:
    small, extra, noise, bias = (
        rng.integers(2, 5),
        rng.integers(3, 12),
        rng.integers(2, 5),
        rng.choice([0.05, 0.1, 0.2, 0.25]),
    )
    return Number(
        f"A model with {small} coefficients has squared bias {bias}, and one with {small + extra} has none. The noise has standard deviation {noise}. "
        r"Taking each model's variance to be $p\sigma^2/N$, at what $N$ are they equally good?",
        answer=extra * noise**2 / bias,
        digits=0,
        solution=rf"The extra variance, ${extra} \times {noise}^2/N$, must equal the squared bias, {bias}. With more cases the larger model wins.",
        mistakes={
            "The smaller model has variance too. Only the extra coefficients count.": (small + extra)
            * noise**2
            / bias,
            "Use the variance of the noise.": extra * noise / bias,
        },
    )


@question("The dilemma", level=2)
def read_a_learning_curve(rng: Generator) -> Choice:
    noise, cause, sizes = rng.integers(1, 4), rng.integers(3), np.array([50, 100, 200, 400])
    floor, gap = (
        noise + rng.integers(3, 6) * (cause == 0),
        (2 if cause == 1 else 0.15) * (400 / sizes) ** (0.3 if cause == 1 else 0.9),
    )
    new, training = floor + gap, floor * np.exp(-gap / floor)
    remedies = ["Use a more flexible model", "Collect more cases", "Find a new input"]
    reasons = [
        "Both errors have levelled off together, far above the noise: the model is biased.",
        "The error on new cases is still falling and far above the noise, while the training error is below it: the fit is variable.",
        "Both errors have reached the noise, which only new information can lower.",
    ]

    def draw() -> Axes:
        ax = plots.axes(size=(4.8, 3), xlabel="training cases", ylabel="mean squared error", ylim=(0, 10))
        ax.plot(sizes, new, "o-", color=plots.colors.TEST, label="new cases")
        ax.plot(sizes, training, "s--", color=plots.colors.TRAIN, label="training")
        ax.axhline(float(noise), color=plots.colors.TRUTH, ls=":", label="noise variance")
        return plots.legend(ax)

    return Choice(
        "These are a model's learning curves, with the noise variance for its present inputs. You have 400 cases. Which step do the curves call for?",
        drawing=Drawing(
            draw,
            f"From 50 to 400 cases the error on new cases goes from {new[0]:.1f} to {new[-1]:.1f}, and the training error from "
            f"{training[0]:.1f} to {training[-1]:.1f}. The noise variance is {noise}.",
        ),
        right=remedies[cause],
        wrong={
            remedies[j]: f"That treats {name}, which is not the main part of the error here."
            for j, name in enumerate(["bias", "variance", "noise"])
            if j != cause
        },
        solution=reasons[cause],
    )
