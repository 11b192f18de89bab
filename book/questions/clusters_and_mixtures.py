"""Questions on k-means and EM."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("10_further_methods/06_clusters_and_mixtures")


@question("k-means", level=1)
def one_round_of_k_means(rng: Generator) -> Number:
    x = np.sort(rng.choice(np.arange(1, 25), 6, replace=False))
    border = (x[0] + x[3]) / 2
    require(border not in x)
    upper = x[x > border]
    return Number(
        f"Six cases lie at {', '.join(map(str, x))}. $k$-means starts with centres at {x[0]} and {x[3]}. Where is the second centre after one round?",
        answer=upper.mean(),
        digits=2,
        solution=f"Each case joins its nearer centre, so the border is at {border:g}. The second centre gets {', '.join(map(str, upper))}, and moves to their mean, ${upper.sum()}/{len(upper)} = {upper.mean():.2f}$.",
        mistakes={"The groups go by distance, and need not be of equal size.": x[3:].mean()},
    )


@question("k-means", level=2)
def two_runs_disagree(rng: Generator) -> Choice:
    return Choice(
        "Two runs of $k$-means, with the same table and the same number of clusters, stop with sums of squares of 158 and 206. What should you do?",
        right="Keep the first, and try further starts",
        wrong={
            "Let the second go on for more rounds": "It has stopped, and another round would change nothing.",
            "Average the two sets of centres": "Their numbering is arbitrary, and the average need not be a good grouping.",
            "Keep the second, which overfits less": "Both have the same number of centres. The second merely solved the problem worse.",
        },
        solution="Each round can only lower the sum, so a run ends in a local minimum that depends on its start. The lowest of many runs is the best available answer.",
    )


@question("Mixtures and EM", level=2)
def a_responsibility(rng: Generator) -> Number:
    share, mean, x = rng.integers(1, 10) / 10, rng.integers(2, 5), rng.integers(5, 25) / 10
    first, second = np.exp(-(x**2) / 2), np.exp(-((x - mean) ** 2) / 2)
    return Number(
        f"Two normal components have unit variance, and the means 0 and {mean}. The first has the share {share}. What is its responsibility for a case at {x}?",
        answer=share * first / (share * first + (1 - share) * second),
        solution=rf"A responsibility is a posterior, so weigh each density by its share. Without their common constant, the densities $e^{{-(x - \mu)^2/2}}$ are {first:.5f} and {second:.5f}. Weighted, they are {share * first:.5f} and {(1 - share) * second:.5f}. The first, divided by their sum, is {share * first / (share * first + (1 - share) * second):.3f}.",
        mistakes={"The shares are missing.": first / (first + second)},
    )


@question("Mixtures and EM", level=2)
def an_m_step(rng: Generator) -> Parts:
    x, r = np.sort(rng.choice(np.arange(1, 13), 4, replace=False)), np.sort(rng.integers(1, 10, 4))[::-1] / 10
    return Parts(
        "An E step has given the first component these responsibilities."
        + table(["Case", *"ABCD"], [["$x$", *x], ["$r$", *r]]),
        [
            Number(
                "What share does the M step give it?",
                answer=r.mean(),
                solution=f"Each case counts as the fraction $r$ of a member. The component holds {r.sum():.1f} members in all, out of 4 cases, which is a share of {r.mean():.3f}.",
                mistakes={"That is its number of members. Divide by the number of cases.": r.sum()},
            ),
            Number(
                "What mean does the M step give it?",
                answer=r @ x / r.sum(),
                solution=rf"The mean is weighted by the responsibilities. Here $\sum rx = {r @ x:.1f}$, and the weights add up to {r.sum():.1f}. Their ratio is {r @ x / r.sum():.3f}.",
                mistakes={
                    "Divide by the sum of the responsibilities.": r @ x / 4,
                    "The cases do not count equally.": x.mean(),
                },
            ),
        ],
    )


@question("How many groups?", level=3)
def the_price_of_a_component(rng: Generator) -> Number:
    n, N = rng.integers(2, 7), 50 * rng.integers(3, 19)
    extra = 1 + n + n * (n + 1) // 2
    return Number(
        f"A mixture with full covariance matrices is fitted to {N} cases of {n} inputs. By how much must one more component raise the log-likelihood, for BIC to prefer it?",
        answer=extra * np.log(N) / 2,
        digits=1,
        solution=rf"A component brings a share, {n} means and {n * (n + 1) // 2} entries of a symmetric matrix, which is {extra} parameters. BIC charges $\ln {N} = {np.log(N):.3f}$ for each, against twice the log-likelihood. So the rise must be ${extra} \times {np.log(N):.3f}/2 = {extra * np.log(N) / 2:.1f}$.",
        mistakes={
            "BIC holds twice the log-likelihood.": extra * np.log(N),
            "A covariance matrix is symmetric.": (1 + n + n * n) * np.log(N) / 2,
        },
    )


@question("How many groups?", level=2)
def are_the_clusters_real(rng: Generator) -> Choice:
    return Choice(
        "Patients were put into three clusters by their blood tests. Which finding is the best evidence that the clusters mean something?",
        right="They differ in later survival",
        wrong={
            "They differ greatly in their blood tests": "They were made to. Any cloud cut into three gives such differences.",
            "Their sum of squares is below that of two clusters": "The best sum of squares falls with every further cluster.",
            "A classifier can predict them from the blood tests": "The clusters are a function of those tests, so it is bound to.",
        },
        solution="Anything computed from the inputs that formed the clusters would look as good on a table with no groups. Evidence has to come from a variable that was not used, such as survival.",
    )


@question("How many groups?", level=3)
def clusters_in_an_even_spread(rng: Generator) -> Parts:
    length, K = rng.integers(10, 41), rng.integers(2, 6)
    piece = length / K
    return Parts(
        f"Very many customers are spread uniformly over a range of {length} years of age. They are divided by $k$-means into {K} clusters, "
        "which come out as intervals of equal length. A uniform variable on an interval of length $L$ has the variance $L^2/12$.",
        [
            Number(
                "What is the mean squared distance from a customer to the centre of their cluster?",
                answer=piece**2 / 12,
                solution=f"Each centre is its cluster's mean, so this is the variance within a cluster. A cluster is uniform over "
                f"${length}/{K} = {piece:.4f}$ years, which gives ${piece**2:.4f}/12 = {piece**2 / 12:.3f}$.",
                mistakes={
                    "The variance goes with the square of the length.": length**2 / 12 / K,
                    "That is the variance before clustering.": length**2 / 12,
                },
            ),
            Written(
                "Take two clusters on the interval from 0 to 1, with their border at $t$. Find the border after one more round of $k$-means, "
                "and show that it tends to one half.",
                solution="The centres move to the means of the two pieces, $t/2$ and $(1 + t)/2$. Each case joins the nearer, so the new border is "
                "halfway between them, at $t/2 + 1/4$. Its distance from one half is $(t - 1/2)/2$, which halves in every round.",
                scheme={
                    "Finds the centres $t/2$ and $(1 + t)/2$.": 1,
                    "Puts the new border halfway between them, at $t/2 + 1/4$.": 1,
                    "Shows that the distance from one half shrinks to zero.": 1,
                },
            ),
            Written(
                "An analyst reports natural age groups, on two grounds: the clusters remove most of the variance, and a second sample gives the same "
                "borders. Judge each ground, and say what would be better evidence.",
                solution="There are no groups here, and both findings hold all the same. Cutting an even spread into $K$ pieces leaves $1/K^2$ of its "
                "variance, so even two clusters remove three quarters. By part (b), the borders are set by the ends of the range, and so every large "
                "sample repeats them. Stability is needed, and is not enough. Look for dips in the density at the borders, or for a jump there in a "
                "variable that was not used.",
                scheme={
                    "Says that clustering removes most of the variance even when there are no groups.": 1,
                    "Says that the same borders recur in an even spread, so stability does not prove groups.": 2,
                    "Asks for gaps in the density, a comparison with ungrouped data, or an unused variable.": 1,
                },
            ),
        ],
    )
