"""Questions on growing and pruning trees."""

import numpy as np
from numpy.random import Generator

from lecturekit import probability
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("04_bias_variance/03_trees")


@question("A split by hand", level=2)
def the_best_stump(rng: Generator) -> Parts:
    x, y = np.sort(rng.choice(np.arange(1, 15), 5, replace=False)), rng.integers(1, 20, 5)
    left = np.arange(1, 5)
    gaps = np.array([y[:n].mean() - y[n:].mean() for n in left])
    gains, cuts = left * (5 - left) / 5 * gaps**2, (x[:-1] + x[1:]) / 2
    best = gains.argmax()
    require(np.diff(np.sort(gains))[-1] > 2 and np.abs(gaps).argmax() != best)
    return Parts(
        "A stump is fitted to five cases under squared error. Thresholds lie midway between neighbouring inputs."
        + table(["Case", *"ABCDE"], [["$x$", *x], ["$y$", *y]]),
        [
            Number(
                "Which threshold does it choose?",
                answer=cuts[best],
                digits=1,
                solution=r"A split gains $N_L N_R (\bar y_L - \bar y_R)^2/N$. From left to right the gains are "
                + ", ".join(f"{gain:.2f}" for gain in gains)
                + ".",
                mistakes={
                    "That split has the most distant means, but the sizes of the groups count too.": cuts[
                        np.abs(gaps).argmax()
                    ]
                },
            ),
            Number(
                "By how much does its split lower the RSS?",
                answer=gains[best],
                digits=2,
                solution=rf"The best split puts {best + 1} cases on the left. The means are {y[: best + 1].mean():.3f} and {y[best + 1 :].mean():.3f}, so the gain is "
                rf"${best + 1} \times {4 - best}/5$ times their squared difference.",
                mistakes={
                    "That is the RSS that remains.": 5 * y.var() - gains[best],
                    "Multiply the squared difference by $N_L N_R/N$.": gaps[best] ** 2,
                },
            ),
        ],
    )


@question("Splitting classes", level=1)
def gini_after_a_split(rng: Generator) -> Number:
    counts = np.array([[rng.integers(8, 20), rng.integers(1, 5)], [rng.integers(1, 5), rng.integers(3, 8)]])
    sizes = counts.sum(axis=1)
    gini = 2 * counts.prod(axis=1) / sizes**2
    return Number(
        "A split sends the cases of a node to two children."
        + table(["Child", "Healthy", "Ill"], [["Left", *counts[0]], ["Right", *counts[1]]])
        + "What Gini impurity remains after the split?",
        answer=sizes @ gini / sizes.sum(),
        solution=rf"Each child has impurity $2\hat q(1 - \hat q)$: {gini[0]:.4f} and {gini[1]:.4f}. Average them with weights ${sizes[0]}/{sizes.sum()}$ and ${sizes[1]}/{sizes.sum()}$.",
        mistakes={
            "Weigh the children by their sizes.": gini.mean(),
            "That is the error rate.": counts.min(axis=1).sum() / sizes.sum(),
        },
    )


@question("Splitting classes", level=2)
def gain_in_entropy(rng: Generator) -> Number:
    pure, mixed = rng.integers(3, 12), rng.integers(2, 9, 2)
    whole = mixed + np.array([pure, 0])
    before, after, share = (
        probability.entropy(whole / whole.sum()),
        probability.entropy(mixed / mixed.sum()),
        mixed.sum() / whole.sum(),
    )
    return Number(
        f"A node holds {whole[0]} ripe melons and {whole[1]} unripe ones. A question sends {pure} ripe melons to one child, and all the other "
        "melons to the second. By how many bits does it lower the entropy?",
        answer=before - share * after,
        solution=rf"The node has {before:.4f} bits. One child is pure, and the other has {after:.4f} bits and holds ${mixed.sum()}/{whole.sum()}$ of the melons. Subtract that share of it.",
        mistakes={
            "That is the entropy that remains.": share * after,
            "Weigh the children by their sizes.": before - after / 2,
        },
    )


@question("Pruning", level=3)
def the_weakest_link(rng: Generator) -> Number:
    N, leaves, rss, gain = (
        10 * rng.integers(2, 9),
        rng.integers(3, 7),
        10 * rng.integers(3, 12),
        5 * rng.integers(6, 30),
    )
    return Number(
        rf"A tree is grown on {N} cases, and its cost is $\mathrm{{RSS}}/N + \alpha|T|$. One branch has {leaves} leaves, whose RSS adds up to {rss}. As a single "
        rf"leaf, the branch would have an RSS of {rss + gain}. At what $\alpha$ do those two cost the same?",
        answer=gain / N / (leaves - 1),
        solution=rf"Collapsing it adds ${gain}/{N}$ to the error, and saves {leaves - 1} leaves. So $\alpha = {gain}/({N} \times {leaves - 1})$.",
        mistakes={
            "The collapsed branch is still one leaf.": gain / N / leaves,
            "The RSS is divided by $N$ in this cost.": gain / (leaves - 1),
        },
    )


@question("Growing a tree", level=1)
def what_a_tree_ignores(rng: Generator) -> Choice:
    return Choice(
        "A regression tree is grown again after one change to its training set. Which change always leaves the cases grouped into the same leaves?",
        right="Taking the logarithm of a positive input",
        wrong={
            "Taking the logarithm of a positive output": "That changes the means and the gains, and so the splits.",
            "Leaving out one case chosen at random": "Trees are unstable. One case can change a split, and all below it.",
            "Replacing two inputs by their sum and difference": "Splits are parallel to the axes, and this turns the axes.",
        },
        solution="An input enters a split only through the order of its values, which a logarithm keeps.",
    )
