"""Questions on trading bias for variance."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from lecturekit import plots
from lecturekit.questions import Choice, Drawing, Number, Parts, Written, lecture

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
        solution=rf"The average fit is the mean of $f$ over the neighbours, which run from $-{reach}$ to ${reach}$. The truth is zero, so the bias is ${curve} \times {total}/{k} = {bias:.4f}$. "
        f"Averaging divides the noise variance by {k}, so the MSE is ${bias:.4f}^2 + {noise}^2/{k} = {bias**2 + noise**2 / k:.3f}$.",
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
        solution=f"With uniform inputs, a cube's share of the cases is its volume, which must be ${k}/{N}$. "
        f"The volume is the side to the power {n}, so the side is $({k}/{N})^{{1/{n}}} = {(k / N) ** (1 / n):.3f}$.",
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
                solution=rf"Least squares has the variance ${noise}^2/{squares}$, and ridge multiplies its estimate by $c = {squares}/({squares} + {penalty})$. "
                rf"A factor comes out of a variance squared, which gives $({squares}/{squares + penalty})^2 \times {noise**2}/{squares} = {variance:.3f}$.",
                mistakes={
                    "That is the variance of least squares.": noise**2 / squares,
                    "The factor comes out of a variance squared.": c * noise**2 / squares,
                },
            ),
            Number(
                "What is the MSE of the estimate?",
                answer=bias**2 + variance,
                solution=rf"The estimate averages $c = {squares}/{squares + penalty}$ times the true slope, so the squared bias is $(1 - c)^2 \times {slope:g}^2 = {bias**2:.4f}$. "
                f"Adding the variance, {variance:.4f}, gives {bias**2 + variance:.3f}.",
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
        solution=rf"The models tie when the larger one's extra variance, ${extra} \times {noise}^2/N$, equals the smaller one's squared bias, {bias}. "
        f"So $N = {extra * noise**2}/{bias} = {extra * noise**2 / bias:.0f}$. With more cases the larger model wins.",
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
        solution=f"Compare the right-hand ends of the curves with each other and with the noise. The error is {new[-1]:.1f} on new cases and {training[-1]:.1f} in training, "
        f"and the noise variance is {noise}. {reasons[cause]}",
    )


@question("Neighbours", level=3)
def neighbours_at_the_edge(rng: Generator) -> Parts:
    slope, noise, k = int(rng.integers(3, 13)) / 10, int(rng.integers(2, 6)), int(rng.choice([5, 7, 9]))
    bias, variance = slope * (k - 1) / 2, noise**2 / k
    return Parts(
        f"Sales grow along a straight line, by {slope} a week, and each week's figure has independent noise with standard deviation {noise}. The line's height in any "
        f"week is estimated by averaging the {k} nearest weeks of a long record, counting that week itself.",
        [
            Number(
                "What is the MSE against the line in the latest week of the record?",
                answer=bias**2 + variance,
                digits=2,
                solution=rf"All the other neighbours lie in the past, and the {k} weeks are on average {(k - 1) // 2} weeks old. So the estimate is too low by ${slope} \times {(k - 1) // 2} = {bias:g}$. "
                f"Its variance is ${noise}^2/{k} = {variance:.4f}$, and the MSE is ${bias:g}^2 + {variance:.4f} = {bias**2 + variance:.2f}$.",
                mistakes={
                    "That holds in the middle of the record, where the neighbours lie on both sides.": variance,
                    "The bias comes from the neighbours' average age, and not from the oldest.": 4 * bias**2
                    + variance,
                },
            ),
            Written(
                r"For a slope $a$, a noise variance $\sigma^2$ and an odd number $k$ of neighbours, derive the MSE in the latest week, and in a week in the middle of the record.",
                solution=r"The estimate has $k$ weights of $1/k$, so its variance is $\sigma^2/k$ in both places. In the latest week the neighbours' ages run from 0 to $k - 1$ and average "
                r"$(k - 1)/2$, so the MSE is $a^2(k - 1)^2/4 + \sigma^2/k$. In the middle the earlier and later weeks cancel, so there is no bias and the MSE is $\sigma^2/k$.",
                scheme={
                    r"Finds the variance $\sigma^2/k$.": 1,
                    "Finds the squared bias $a^2(k - 1)^2/4$ in the latest week.": 2,
                    "Shows by symmetry that there is no bias in the middle.": 1,
                },
            ),
            Written(
                "An analyst chooses the $k$ that does best in the middle of the record, and then uses it for the latest week. What goes wrong? Suggest a better estimate for that week, with a reason.",
                solution="In the middle a larger $k$ only lowers the variance, so she will choose a very large one. In the latest week its squared bias grows with the square of $k$, and the "
                "estimate lags far behind. She could choose a smaller $k$ for the edge. Better, she could fit a straight line by least squares, which has no bias here and still uses every week.",
                scheme={
                    "Says that she will choose a large $k$, which has a large bias at the edge.": 2,
                    "Suggests a fitted line, or a $k$ chosen for the edge, because it has less bias there.": 1,
                },
            ),
        ],
    )


@question("More data moves the balance", level=2)
def where_a_learning_curve_ends(rng: Generator) -> Parts:
    N, floor, step = (
        50 * int(rng.integers(2, 7)),
        int(rng.integers(60, 150)) / 10,
        int(rng.integers(3, 10)) / 10,
    )
    first, second = floor + 4 * step, floor + step
    return Parts(
        f"A least-squares model has an expected squared error on new cases of {first:g} when trained on {N} cases, and of {second:g} when trained on four times as many. "
        "Take its variance to be proportional to $1/N$, and its bias not to depend on $N$.",
        [
            Number(
                "What error would it reach with endless data?",
                answer=floor,
                digits=2,
                solution=f"Four times the data remove three quarters of the variance, and the error fell by {3 * step:g}. The quarter that is left is a third of that, {step:g}. "
                f"Endless data remove it too, and leave ${second:g} - {step:g} = {floor:g}$.",
                mistakes={
                    "That would be right if the data had only doubled.": floor - 2 * step,
                    "The larger sample still has some variance.": second,
                },
            ),
            Written(
                "Sketch the training error and the error on new cases against $N$. Say which terms of the decomposition make up the limit, and whether the curves can tell them apart.",
                solution="The error on new cases falls towards the limit. The training error rises towards the same limit from below, because a small sample's noise is partly fitted. "
                "The limit is the noise variance plus the squared bias. Neither depends on $N$, so the curves cannot say how it is divided.",
                scheme={
                    "Shows one curve falling and the training error rising, to a common limit.": 2,
                    "Identifies the limit as noise plus squared bias, which the curves cannot separate.": 2,
                },
            ),
            Written(
                f"A client needs an error of {floor - 2:g}. Repeated measurements at the same inputs show that the noise variance is {floor - 3:g}. She can pay for more cases, for a richer "
                "model, or for both. Advise her. What could she do if the noise variance were above her target?",
                solution=f"More cases alone cannot take the error below {floor:g}. The squared bias is ${floor:g} - {floor - 3:g} = 3$, so a richer model could reach the target. "
                "It will have more variance, and squared bias and variance together must be at most 1, so she may need more cases as well. If the noise exceeded the target, no model of these inputs could "
                "reach it, and she would need a new input.",
                scheme={
                    "Says that more cases alone cannot reach the target.": 1,
                    "Finds a squared bias of 3, and recommends a richer model.": 1,
                    "Warns that it has more variance, and so may need more cases.": 1,
                    "Says that only a new input can lower the noise.": 1,
                },
            ),
        ],
    )
