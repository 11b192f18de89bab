"""Questions on subsets, the lasso and claims after a search."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("05_selection/04_subsets_ridge_lasso")


@question("Searching the subsets", level=1)
def what_forward_selection_misses(rng: Generator) -> Number:
    first = rng.integers(3)
    singles, pairs = (
        rng.choice(np.arange(62, 80), 3, replace=False),
        rng.choice(np.arange(38, 50), 3, replace=False),
    )
    singles[first], pairs[first] = rng.integers(52, 60), rng.integers(22, 36)  # pair j leaves input j out
    reached = np.delete(pairs, first).min()
    return Number(
        "Every model with one or two of three inputs has been fitted."
        + table(
            ["Inputs", "RSS"],
            zip(["A", "B", "C", "B and C", "A and C", "A and B"], [*singles, *pairs], strict=True),
        )
        + "What is the RSS of the model with two inputs that forward selection reaches?",
        answer=reached,
        digits=0,
        solution=f"It takes {'ABC'[first]} first, and never gives it back. The better of the two pairs that hold {'ABC'[first]} has RSS {reached}.",
        mistakes={
            "That is the best pair, but it lacks the input that forward selection took first.": pairs[first]
        },
    )


@question("Ridge and the lasso", level=2)
def soft_thresholding(rng: Generator) -> Parts:
    a, z, penalty = (
        rng.integers(4, 13),
        np.array([rng.integers(20, 50), -rng.integers(12, 20), rng.integers(1, 5)]),
        rng.integers(5, 11),
    )
    return Parts(
        rf"Three centred inputs are perpendicular to one another, and each has $X_j^\top X_j = {a}$. The lasso minimises $\tfrac12\mathrm{{RSS}} + \lambda\sum_j |b_j|$."
        + table(["Input", *"ABC"], [[r"$X_j^\top Y$", *z]]),
        [
            Number(
                rf"What is the coefficient of B when $\lambda = {penalty}$?",
                answer=(z[1] + penalty) / a,
                solution=r"With perpendicular inputs, each coefficient is found alone, by soft thresholding $X_j^\top Y$. "
                f"Moving ${z[1]}$ towards zero by {penalty} gives ${z[1] + penalty}$. Dividing by {a} gives ${(z[1] + penalty) / a:.3f}$.",
                mistakes={
                    "Soft thresholding moves towards zero, and you moved away.": (z[1] - penalty) / a,
                    "That is ridge regression.": z[1] / (a + penalty),
                },
            ),
            Number(
                r"What is the least $\lambda$ at which all three coefficients are zero?",
                answer=z[0],
                digits=1,
                solution=rf"Soft thresholding gives zero once $\lambda \ge |X_j^\top Y|$. Those sizes are {z[0]}, {-z[1]} and {z[2]}. The last coefficient to vanish is A's, at $\lambda = {z[0]}$.",
                mistakes={
                    "That is where the first coefficient reaches zero.": z[2],
                    "That is the largest least-squares coefficient. The penalty is compared before dividing.": z[
                        0
                    ]
                    / a,
                },
            ),
        ],
    )


@question("Second reading: Where the penalties come from", level=2)
def a_penalty_from_a_prior(rng: Generator) -> Number:
    noise, prior = rng.integers(2, 13), rng.choice([0.4, 0.5, 0.8, 2, 2.5, 4])
    return Number(
        f"The noise is normal with standard deviation {noise}. Each slope has an independent normal prior with mean zero and standard deviation {prior:g}. "
        r"The posterior mode minimises $\mathrm{RSS} + \lambda\sum_j b_j^2$. What is $\lambda$?",
        answer=noise**2 / prior**2,
        digits=2,
        solution=r"Minus the log posterior is $\mathrm{RSS}/2\sigma^2 + \sum_j b_j^2/2\tau^2$, apart from a constant. Multiplying by $2\sigma^2$ does not move its minimum, "
        rf"and shows that $\lambda$ is the ratio of the variances: ${noise}^2/{prior:g}^2 = {noise**2 / prior**2:.2f}$.",
        mistakes={
            "Use the variances.": noise / prior,
            "A tighter prior must give a heavier penalty.": prior**2 / noise**2,
        },
    )


@question("Second reading: How much can a search overfit?", level=3)
def a_bound_for_a_list(rng: Generator) -> Number:
    n, N, delta = rng.integers(6, 21), 100 * rng.integers(3, 21), rng.choice([0.01, 0.05, 0.1])
    return Number(
        f"There is one fixed classifier for each subset of {n} inputs, and all are scored on {N} independent cases. By Hoeffding's inequality and the "
        f"union bound, within what margin of its true error rate is every score, except with probability {delta}?",
        answer=np.sqrt(np.log(2 * 2.0**n / delta) / (2 * N)),
        solution=rf"The union bound adds up Hoeffding's bound for all $S = 2^{{{n}}}$ classifiers, to give $2Se^{{-2N\varepsilon^2}}$. Setting this to {delta} gives "
        rf"$2N\varepsilon^2 = \ln(2S/{delta}) = {np.log(2 * 2.0**n / delta):.3f}$. Divide by {2 * N} and take the root, to get {np.sqrt(np.log(2 * 2.0**n / delta) / (2 * N)):.3f}.",
        mistakes={
            "That is for one classifier named in advance.": np.sqrt(np.log(2 / delta) / (2 * N)),
            "There is a classifier for each subset, and not for each input.": np.sqrt(
                np.log(2 * n / delta) / (2 * N)
            ),
        },
    )


@question("Second reading: Two learners on the same folds", level=2)
def a_paired_standard_error(rng: Generator) -> Number:
    a, gaps = rng.integers(10, 40, 4), rng.integers(-1, 6, 4)
    require(gaps.std() > 0)
    return Number(
        "Two learners have these errors on the same four folds."
        + table(["Fold", "first", "second", "third", "fourth"], [["A", *a], ["B", *(a + gaps)]])
        + "What is the paired standard error of the mean difference? Use the sample standard deviation, with one less than the number of folds as divisor.",
        answer=gaps.std(ddof=1) / 2,
        solution=f"Subtracting fold by fold cancels what the learners share. The differences are ${', '.join(map(str, gaps))}$, and their standard deviation is {gaps.std(ddof=1):.4f}. "
        f"Dividing by the root of 4 gives {gaps.std(ddof=1) / 2:.3f}.",
        mistakes={
            "You treated the two rows as independent, but they share the hard folds.": np.sqrt(
                a.var(ddof=1) + (a + gaps).var(ddof=1)
            )
            / 2,
            "That is the standard deviation of one difference.": gaps.std(ddof=1),
        },
    )


@question("Sparse and dense truths", level=2)
def many_small_effects(rng: Generator) -> Choice:
    return Choice(
        "A trait is thought to depend a little on each of 300 uncorrelated genes, and you have 400 noisy cases. Which linear method should predict best?",
        right="Ridge regression",
        wrong={
            "The lasso": "It sets many of the small effects to zero, and they all matter.",
            "Forward selection": "No effect stands clear of the noise, so it would choose among them by luck.",
            "Least squares on all the genes": "With nearly as many coefficients as cases, its variance is huge.",
        },
        solution="The truth is dense, so there is nothing to drop. Shrinking every coefficient removes most of the variance.",
    )


@question("Ridge and the lasso", level=3)
def a_change_of_units(rng: Generator) -> Parts:
    a, z, c = rng.integers(2, 9), rng.integers(12, 30), rng.choice([4, 5, 10])
    penalty = 5 * rng.integers(6, 10)
    slope = (z - penalty / c) / a
    return Parts(
        rf"One centred input has $X^\top X = {a}$ and $X^\top Y = {z}$. The lasso minimises $\tfrac12\mathrm{{RSS}} + \lambda|b|$ with $\lambda = {penalty}$, and drops it. "
        f"The input is then recorded in smaller units, which multiplies its values by {c}, and the lasso is refitted with the same penalty.",
        [
            Number(
                "By how much does the new fit rise for each *original* unit of the input?",
                answer=slope,
                solution=rf"Now $X^\top X = {a * c**2}$ and $X^\top Y = {z * c}$. Soft thresholding gives the coefficient $({z * c} - {penalty})/{a * c**2}$. "
                f"One original unit is {c} new ones, so multiply by {c}, to get {slope:.3f}.",
                mistakes={
                    "That is the rise for each new unit.": slope / c,
                    "That is least squares. Some shrinkage remains.": z / a,
                },
            ),
            Written(
                r"Show that multiplying an input by $c > 0$ gives the same fit as leaving it alone and changing its penalty to $\lambda/c$. "
                "What is the corresponding penalty for ridge regression, and what happens to least squares?",
                solution=r"The coefficient $b'$ on $cX$ makes the same predictions as $b = cb'$ on $X$, and so has the same RSS. Its penalty is "
                r"$\lambda|b'| = (\lambda/c)|b|$. For ridge it is $\lambda b'^2 = (\lambda/c^2)b^2$. Least squares has no penalty, so its predictions do not change.",
                scheme={
                    "Substitutes $b = cb'$, and says that the RSS is unchanged.": 2,
                    r"Reaches $\lambda/c$ for the lasso and $\lambda/c^2$ for ridge.": 2,
                    "Says that the predictions of least squares do not change.": 1,
                },
            ),
            Written(
                "A lasso on raw columns keeps income in pounds and drops height in metres. An analyst concludes that height does not matter. "
                "Say what you would do first, and why a zero would not prove the conclusion even then.",
                solution="Height in metres has a tiny spread, so it needs a large coefficient and is penalised far more heavily than income. Standardise "
                "the inputs and choose the penalty again. Even then a zero may mean only that a correlated input stood in for height, or that its effect is too small for this sample to show.",
                scheme={
                    "Standardises the inputs, because the one with the small spread is penalised more.": 2,
                    "Says that a correlated input may stand in for it, or that a real but small effect is also set to zero.": 1,
                },
            ),
        ],
    )
