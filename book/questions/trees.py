"""Questions on growing and pruning trees."""

import numpy as np
from numpy.random import Generator

from lecturekit import probability
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                + f". The largest parts the inputs {x[best]} and {x[best + 1]}, so the threshold is {cuts[best]:g}.",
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
                solution=rf"The best split has {best + 1} on the left and {4 - best} on the right. Their means are {y[: best + 1].mean():.4f} and {y[best + 1 :].mean():.4f}, so the gain is "
                rf"$({best + 1} \times {4 - best}/5) \times {abs(gaps[best]):.4f}^2 = {gains[best]:.2f}$.",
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
        solution=rf"With two classes a child has the impurity $2\hat q(1 - \hat q)$, which is {gini[0]:.4f} on the left and {gini[1]:.4f} on the right. "
        rf"Weigh these by the children's sizes: $({sizes[0]} \times {gini[0]:.4f} + {sizes[1]} \times {gini[1]:.4f})/{sizes.sum()} = {sizes @ gini / sizes.sum():.3f}$.",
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
        solution=f"The gain is the node's entropy, {before:.4f} bits, less the weighted entropy of its children. One child is pure. The other holds {mixed[0]} ripe melons and {mixed[1]} unripe ones, "
        rf"and has {after:.4f} bits. So the gain is ${before:.4f} - ({mixed.sum()}/{whole.sum()}) \times {after:.4f} = {before - share * after:.3f}$.",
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
        solution=rf"Collapsing the branch adds ${gain}/{N}$ to the error, and saves the price of {leaves - 1} leaves. "
        rf"The two balance at $\alpha = {gain}/({N} \times {leaves - 1}) = {gain / N / (leaves - 1):.3f}$.",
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
        solution="An input enters a split only through the order of its values, which a logarithm keeps."
        " So the same groups are on offer at every node, with the same gains.",
    )


@question("Splitting classes", level=3)
def a_split_that_changes_no_vote(rng: Generator) -> Parts:
    sizes, bad = (
        10 * np.array([rng.integers(6, 11), rng.integers(3, 6)]),
        np.array([rng.integers(1, 4), rng.integers(9, 15)]),
    )
    q, whole = bad / sizes, bad.sum() / sizes.sum()
    gini, before = 2 * q * (1 - q), 2 * whole * (1 - whole)
    after = sizes @ gini / sizes.sum()
    return Parts(
        "A question divides the loans in a node between two leaves."
        + table(["Leaf", "Repaid", "Defaulted"], zip(["Left", "Right"], sizes - bad, bad, strict=True)),
        [
            Number(
                "By how much does the split lower the Gini impurity?",
                answer=before - after,
                solution=rf"With two classes the impurity is $2q(1 - q)$. The node has $q = {bad.sum()}/{sizes.sum()}$, which gives {before:.4f}, and the leaves have {gini[0]:.4f} and {gini[1]:.4f}. "
                f"Weighed by their sizes, {sizes[0]} and {sizes[1]}, the leaves average {after:.4f}. The fall is {before - after:.3f}.",
                mistakes={
                    "That is the impurity that remains.": after,
                    "Weigh the leaves by their sizes.": before - gini.mean(),
                },
            ),
            Written(
                "In general, let the leaves hold shares $w$ and $1 - w$ of the cases, with proportions $a$ and $b$ of class 1. Show that the Gini impurity falls by $2w(1 - w)(a - b)^2$. "
                "Show also that the error rate does not fall if $a$ and $b$ are both below one half.",
                solution="The node has $q = wa + (1 - w)b$. In $2q(1 - q) - 2wa(1 - a) - 2(1 - w)b(1 - b)$ the linear terms cancel, which leaves $2[wa^2 + (1 - w)b^2 - q^2]$. "
                "Expanding $q^2$ turns the bracket into $w(1 - w)(a^2 - 2ab + b^2)$, as required. If both proportions are below one half then so is $q$, and class 0 is predicted "
                "everywhere. The error rate is $q$ before the split and $wa + (1 - w)b = q$ after it.",
                scheme={
                    "Writes the node's proportion as $wa + (1 - w)b$.": 1,
                    "Reaches the formula, by expanding or from the gain in squared error.": 2,
                    "Shows that the error rate is the same before and after.": 1,
                },
            ),
            Written(
                "A colleague would remove the split, since both leaves predict repayment. But granting a loan that defaults costs nine times as much as refusing one that would be repaid. "
                "Taking the leaves' proportions as the true posteriors, is the split of use?",
                solution=f"With those costs a loan should be refused when its chance of default exceeds $1/10$. The leaves have {q[0]:.3f} and {q[1]:.3f}, which lie on opposite sides of that threshold. "
                "So the bank should grant on the left and refuse on the right, and the split lowers its risk. The colleague has assumed 0-1 loss.",
                scheme={
                    "Finds the threshold $1/10$.": 1,
                    "Shows that the leaves lie on opposite sides of it, so that the split changes decisions and should stay.": 2,
                },
            ),
        ],
    )
