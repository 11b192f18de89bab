"""Questions on boosting and permutation importance."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit, logit

from lecturekit.questions import Choice, Number, Parts, Written, lecture, table

question = lecture("06_combining/03_boosting")


@question("Fitting the residuals", level=1)
def one_round(rng: Generator) -> Number:
    y, rate = np.concatenate([rng.integers(1, 5, 2), rng.integers(12, 18, 2)]), rng.integers(1, 5) / 10
    step = y[2:].mean() - y.mean()
    return Number(
        "Boosting under squared error starts from the mean, and fits a stump in each round."
        + table(["Case", *"ABCD"], [["$x$", 1, 2, 3, 4], ["$y$", *y]])
        + f"With a learning rate of {rate}, what does it predict for D after one round?",
        answer=y.mean() + rate * step,
        digits=2,
        solution=rf"The fit starts at the mean, {y.mean():g}. The stump for the residuals splits in the middle, and their mean on the right is {step:g}. So the fit is ${y.mean():g} + {rate} \times {step:g} = {y.mean() + rate * step:g}$.",
        mistakes={
            "Only a fraction of the stump is added.": y[2:].mean(),
            "The stump is fitted to the residuals, and not to the outputs.": y.mean() + rate * y[2:].mean(),
        },
    )


@question("Gradient boosting", level=3)
def a_newton_step_in_a_leaf(rng: Generator) -> Number:
    q, N, m, rate = (
        rng.integers(1, 5) / 10,
        rng.integers(6, 13),
        rng.integers(4, 7),
        rng.choice([0.1, 0.2, 0.5]),
    )
    step = (m - N * q) / (N * q * (1 - q))
    return Number(
        f"Gradient boosting with the log loss now gives all {N} cases of one leaf the probability {q}, and {m} of them are of class 1. It takes one Newton "
        f"step in the leaf, at a learning rate of {rate}. What probability does it then give them?",
        answer=expit(logit(q) + rate * step),
        solution=rf"The step is $\sum(y - q)/\sum q(1 - q) = {m - N * q:g}/{N * q * (1 - q):g}$. Add {rate} of it to the log odds, ${logit(q):.4f}$, to get "
        f"$F = {logit(q) + rate * step:.4f}$. The probability is $1/(1 + e^{{-F}}) = {expit(logit(q) + rate * step):.3f}$.",
        mistakes={
            "That uses the mean residual. Divide by the second derivatives.": expit(
                logit(q) + rate * (m / N - q)
            ),
            "The step is added to the log odds, and not to the probability.": q + rate * step,
        },
    )


@question("AdaBoost", level=2)
def one_round_of_adaboost(rng: Generator) -> Parts:
    N, wrong = rng.integers(12, 31), rng.integers(2, 6)
    error = wrong / N
    alpha = np.log((1 - error) / error) / 2
    return Parts(
        f"AdaBoost starts with equal weights on {N} cases, and its first member gets {wrong} of them wrong. Members vote plus or minus one, and the loss is $e^{{-uF}}$.",
        [
            Number(
                r"Which weight $\alpha$ for that member gives the least loss?",
                answer=alpha,
                solution=rf"With weighted error $\varepsilon = {wrong}/{N}$, the member multiplies the loss by $(1 - \varepsilon)e^{{-\alpha}} + \varepsilon e^\alpha$. "
                rf"That is least when the two terms are equal, at $\alpha = \tfrac12\ln({N - wrong}/{wrong}) = {alpha:.3f}$.",
                mistakes={
                    "The factor of one half is missing.": 2 * alpha,
                    "A member that beats a coin gets a positive weight.": -alpha,
                },
            ),
            Number(
                "After the weights are updated and rescaled to sum to one, what is the weight of one misclassified case?",
                answer=0.5 / wrong,
                solution=f"A wrong case becomes ${N - wrong}/{wrong}$ times as heavy as a right one, so the {wrong} wrong cases together hold half of the weight. "
                f"They share it equally, and each has $1/{2 * wrong} = {0.5 / wrong:.3f}$.",
                mistakes={
                    "That is the weight of all the misclassified cases together.": 0.5,
                    "That is its weight before the update.": 1 / N,
                },
            ),
        ],
    )


@question("Second reading: Which inputs matter?", level=2)
def importance_of_a_twin(rng: Generator) -> Number:
    slope, sd, copies = rng.integers(2, 9), rng.integers(1, 5), rng.integers(2, 5)
    return Number(
        f"The truth is {slope} times an input whose standard deviation is {sd}. The table holds {copies} identical copies of that input, and a linear model shares the "
        "coefficient equally among them. By how much does its expected squared error rise when one copy is shuffled?",
        answer=2 * (slope / copies) ** 2 * sd**2,
        digits=2,
        solution=f"That copy has coefficient $b = {slope}/{copies}$. Shuffling replaces it by an independent draw, and the difference of the two has twice the input's variance. "
        rf"So the error rises by $2b^2 \times {sd}^2 = {2 * (slope / copies) ** 2 * sd**2:.2f}$.",
        mistakes={
            "That is for shuffling all the copies together.": 2 * slope**2 * sd**2,
            "Importance goes with the square of the coefficient.": 2 * slope**2 * sd**2 / copies,
        },
    )


@question("Shrinkage and early stopping", level=2)
def far_more_trees(rng: Generator) -> Choice:
    return Choice(
        "A random forest and a boosted model each do well with 300 trees on noisy data. You give both 30,000 and change nothing else. What should happen to their errors on new cases?",
        right="The forest's barely changes, and the booster's rises",
        wrong={
            "Both rise, since both models have become far more complex": "More trees in a forest only remove the randomness of resampling.",
            "Both fall, since larger ensembles are better": "Each boosted tree fits what is left, and in the end that is noise.",
            "The forest's rises, and the booster's barely changes": "It is the booster whose trees depend on one another.",
        },
        solution="A forest averages trees that are drawn alike, and settles down. In boosting the number of rounds is a measure of complexity.",
    )


@question("Gradient boosting", level=3)
def what_the_score_estimates(rng: Generator) -> Parts:
    plus, minus = rng.integers([9, 2], [40, 7])
    best = np.log(plus / minus) / 2
    return Parts(
        f"A training set has {plus} cases with the label $u = +1$ and {minus} with $u = -1$ at one and the same input, so a booster must give them all one score $F$. "
        "It minimises the exponential loss, $e^{-uF}$.",
        [
            Number(
                "Which score gives these cases the least total loss?",
                answer=best,
                solution=f"The total is ${plus}e^{{-F}} + {minus}e^F$. Its derivative is zero when the two terms are equal, so $e^{{2F}} = {plus}/{minus}$ and $F = {best:.3f}$.",
                mistakes={
                    "That is the log odds, which minimises the log loss.": 2 * best,
                    "The commoner label is the positive one.": -best,
                },
            ),
            Written(
                "Let the label be $+1$ with probability $q$. Derive the score with the least expected loss, and the formula that turns such a score into a probability.",
                solution=r"The expected loss is $qe^{-F} + (1 - q)e^F$, which is convex. Its derivative is zero when $e^{2F} = q/(1 - q)$, so $F$ is half the log odds. "
                r"Solving for $q$ gives $q = 1/(1 + e^{-2F})$.",
                scheme={
                    "Writes the expected loss $qe^{-F} + (1 - q)e^F$.": 1,
                    "Differentiates, and finds half the log odds.": 1,
                    "Inverts this to $q = 1/(1 + e^{-2F})$.": 1,
                },
            ),
            Written(
                "Elsewhere, a case has been mislabelled, and its $uF$ is large and negative. Find its pseudo-residual under the exponential loss, and under the log loss, "
                r"$\ln(1 + e^{-uF})$. Which loss would you choose for a table with many wrong labels, and why?",
                solution="The pseudo-residual is minus the derivative in $F$. For the exponential loss it is $ue^{-uF}$, which grows without limit. For the log loss it is "
                "$u/(1 + e^{uF})$, whose size is below 1. Under the first, a few wrong labels can take over the later trees, so choose the log loss.",
                scheme={
                    "Finds $ue^{-uF}$.": 1,
                    "Finds $u/(1 + e^{uF})$, or an equal expression.": 1,
                    "Chooses the log loss, because it bounds the pull of a wrong label and the other does not.": 2,
                },
            ),
        ],
    )
