"""Questions on bias and variance."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from lecturekit import plots
from lecturekit.questions import Choice, Drawing, Number, Parts, Written, lecture, require, table

question = lecture("04_bias_variance/01_decomposition")


@question("The third term", level=1)
def three_terms(rng: Generator) -> Parts:
    fits, truth, noise = rng.integers(2, 12, 4), rng.integers(3, 11), rng.integers(2, 5)
    mean, variance = fits.mean(), fits.var()
    mse = np.mean((fits - truth) ** 2)
    return Parts(
        f"Depending on its training set, a learner predicts {fits[0]}, {fits[1]}, {fits[2]} or {fits[3]} at one input, each with probability one quarter. "
        f"There the regression function is {truth}, and the noise has standard deviation {noise}.",
        [
            Number(
                "What is its variance?",
                answer=variance,
                digits=2,
                solution=f"The variance is the mean squared distance from the average fit, which is {mean:g}. The four squared distances are "
                f"{', '.join(f'{gap:g}' for gap in (fits - mean) ** 2)}, and their mean is {variance:g}.",
                mistakes={
                    "That measures from the truth, and so includes the bias.": mse,
                    "These four are the whole distribution, so divide by four.": fits.var(ddof=1),
                },
            ),
            Number(
                "What is its expected squared error in predicting a new output there?",
                answer=noise**2 + mse,
                digits=2,
                solution=f"The error on a new output is noise plus squared bias plus variance. The bias is ${mean:g} - {truth} = {mean - truth:g}$, "
                f"so the three terms give ${noise**2} + {(mean - truth) ** 2:g} + {variance:g} = {noise**2 + mse:g}$.",
                mistakes={
                    "That is the MSE against the regression function. A new output adds its noise.": mse,
                    "The noise enters as its variance.": noise + mse,
                },
            ),
        ],
    )


@question("Two kinds of error", level=2)
def read_a_bundle(rng: Generator) -> Number:
    ends, truth = rng.integers(1, 10, (3, 2)), rng.integers(2, 9, 2)
    at = rng.integers(2)
    require(len(set(ends[:, at]) | {truth[at]}) == 4)
    values = ends[:, at]

    def draw() -> Axes:
        ax = plots.axes(
            size=(4.2, 3.2), xlabel="x", ylabel="y", xticks=[0, 1], yticks=range(11), ylim=(0, 10)
        )
        ax.plot([0, 1], ends.T, "o-", color=plots.colors.ESTIMATE, label="fits")
        ax.plot([0, 1], truth, "s--", color=plots.colors.TRUTH, label="truth")
        ax.grid()
        return plots.legend(ax)

    lines = ", ".join(f"{left} to {right}" for left, right in ends)
    return Number(
        f"A learner gives each of the three solid lines with equal probability. What is its squared bias at $x = {at}$?",
        drawing=Drawing(
            draw,
            f"From x = 0 to x = 1 the fits run from {lines}. The truth runs from {truth[0]} to {truth[1]}.",
        ),
        answer=(values.mean() - truth[at]) ** 2,
        digits=2,
        solution=f"The bias is the error of the average fit. The fits there are {values[0]}, {values[1]} and {values[2]}, and their average is ${values.sum()}/3 = {values.mean():.4f}$. "
        f"The truth is {truth[at]}, so the squared bias is $({values.mean():.4f} - {truth[at]})^2 = {(values.mean() - truth[at]) ** 2:.2f}$.",
        mistakes={
            "That is the MSE. For the bias, average the fits before squaring.": np.mean(
                (values - truth[at]) ** 2
            ),
            "That is the variance.": values.var(),
        },
    )


@question("An exact answer", level=2)
def a_linear_smoother(rng: Generator) -> Number:
    side, f, noise = rng.integers(2, 7) / 20, rng.integers(1, 10, 3), rng.integers(1, 4)
    weights = np.array([side, 1 - 2 * side, side])
    bias, variance = weights @ f - f[1], noise**2 * weights @ weights
    return Number(
        f"A smoother predicts at case B by a weighted sum of three outputs, whose noise is independent with standard deviation {noise}."
        + table(["Case", *"ABC"], [["Weight", *weights], ["True $f$", *f]])
        + "What is its MSE against $f$ at case B?",
        answer=bias**2 + variance,
        solution=f"The average fit is the weighted sum of $f$, which is {weights @ f:g}, against a truth of {f[1]}. The variance is the noise variance times the sum of the squared weights, "
        f"${noise}^2({side}^2 + {weights[1]:g}^2 + {side}^2) = {variance:g}$. Adding the squared bias, {bias**2:.4f}, gives {bias**2 + variance:.3f}.",
        mistakes={
            "That is the variance alone.": variance,
            "Each output's variance is multiplied by its weight squared.": bias**2 + noise**2,
        },
    )


@question("An exact answer", level=2)
def is_a_coefficient_worth_it(rng: Generator) -> Number:
    N, noise, added, removed = (
        5 * rng.integers(4, 13),
        rng.integers(2, 5),
        rng.integers(2, 6),
        rng.integers(2, 20) / 10,
    )
    cost = added * noise**2 / N
    return Number(
        f"Least squares is fitted on a fixed design of {N} cases, with noise of standard deviation {noise}. Adding {added} columns lowers the "
        f"squared bias, averaged over the design, by {removed}. What is the change in the MISE over the design? Give a fall as a negative number.",
        answer=cost - removed,
        solution=rf"On a fixed design each coefficient adds $\sigma^2/N$ of variance, so the new columns cost ${added} \times {noise}^2/{N} = {cost:.4f}$. "
        f"They save {removed} of squared bias, and the change is ${cost:.4f} - {removed} = {cost - removed:z.3f}$.",
        mistakes={
            "Every added coefficient also adds variance.": -removed,
            "Use the variance of the noise, and not its standard deviation.": added * noise / N - removed,
        },
    )


@question("The third term", level=3)
def a_bias_from_a_test_set(rng: Generator) -> Choice:
    return Choice(
        "An analyst averages a learner's fits over many independent training sets. She reports the mean squared gap between that average and "
        "the outputs of a large test set as “squared bias”. What has she measured?",
        right="Squared bias plus noise",
        wrong={
            "Squared bias, and nothing more": "That needs the gap to the regression function, and she used noisy outputs.",
            "Squared bias plus variance": "Averaging over many training sets removed the variance.",
            "Squared bias, variance and noise": "That is the test error of one fit, and not of the average fit.",
        },
        solution="Averaging over training sets removes the variance, and leaves the average fit. "
        "An output is $f$ plus independent noise, so the mean squared gap is the squared bias plus the noise variance.",
    )


@question("Underfitting and overfitting", level=2)
def which_way_to_move(rng: Generator) -> Choice:
    return Choice(
        "Your model has a training error of 12 and a held-out error of 19. A simpler one has 15 and 17, and a richer one 9 and 26. "
        "These are averages over many divisions of the data. What do they show about your model?",
        right="It overfits",
        wrong={
            "It underfits": "Then the richer model would lower both errors, and it raises the held-out one.",
            "Its error is all noise": "No model can beat the noise on held-out cases, and the simpler one does better.",
            "Nothing, unless $f$ is known": "Measuring the bias needs $f$, but comparing models does not.",
        },
        solution="On real data we diagnose a model by comparing it with its neighbours. "
        "The simpler model fits the training cases worse and predicts new ones better, so your extra flexibility is spent on noise.",
    )


@question("Two kinds of error", level=2)
def borrowing_from_another_clinic(rng: Generator) -> Parts:
    own, other = int(rng.integers(4, 11)), 5 * int(rng.integers(3, 9))
    sd, gap = int(rng.integers(10, 17)), int(rng.integers(2, 4))
    bias, variance = other * gap / (own + other), sd**2 / (own + other)
    return Parts(
        f"A clinic wants its mean waiting time, and has recorded {own} waits. A second clinic has recorded {other}, and its true mean is {gap} minutes longer. "
        f"All waits are independent, with a standard deviation of {sd} minutes. The first clinic considers putting all the waits together and averaging them.",
        [
            Written(
                "Prove that the mean squared error of any estimate is its squared bias plus its variance. What are the means taken over?",
                solution=r"Call the estimate $\hat{\mathbf{f}}$, its mean $\bar f$ and the truth $f$. Square $(\hat{\mathbf{f}} - \bar f) + (\bar f - f)$, and take the mean over "
                r"repeated samples. The two squares give the variance and the squared bias. The cross term is a constant times $E[\hat{\mathbf{f}} - \bar f]$, which is zero.",
                scheme={
                    "Adds and subtracts the estimate's mean, expands, and shows that the cross term vanishes.": 2,
                    "Says that the means run over the samples that might have been drawn.": 1,
                },
            ),
            Number(
                "What is the mean squared error of the combined average, as an estimate of the first clinic's mean?",
                answer=bias**2 + variance,
                digits=2,
                solution=rf"A share ${other}/{own + other}$ of the waits have a mean that is {gap} too high, so the bias is {bias:.4f}. The variance of an average of all the waits is "
                f"${sd}^2/{own + other} = {variance:.4f}$. The MSE is ${bias:.4f}^2 + {variance:.4f} = {bias**2 + variance:.2f}$.",
                mistakes={
                    "That is the variance alone.": variance,
                    "Only the second clinic's waits are biased.": gap**2 + variance,
                },
            ),
            Written(
                "Should the clinic combine the records, or use only its own? Would your advice change if both clinics had a hundred times as many waits? Explain by the two terms.",
                solution=f"Its own average is unbiased, with an MSE of ${sd}^2/{own} = {sd**2 / own:.2f}$. The combined one has {bias**2 + variance:.2f}, so it should combine. With a hundred times the "
                f"data both variances fall a hundredfold, but the squared bias stays at {bias**2:.2f}. Its own average then has an MSE of {sd**2 / own / 100:.2f}, and wins. "
                "A bias is worth accepting only while the variance is large.",
                scheme={
                    f"Finds an MSE of about {sd**2 / own:.1f} for the clinic's own average, and prefers to combine.": 2,
                    "Says that more data shrink the variances and leave the bias.": 1,
                    "Concludes that the clinic should then use only its own waits.": 1,
                },
            ),
        ],
    )
