"""Questions on k-means and EM."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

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
        solution=f"Each case joins its nearer centre, so the border is at {border:g}. The second centre gets {', '.join(map(str, upper))}, and moves to their mean, ${upper.sum()}/{len(upper)}$.",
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
        solution=rf"A responsibility is a posterior, so weigh each density by its share. Without their common constant, the densities $e^{{-(x - \mu)^2/2}}$ are {first:.5f} and {second:.5f}. Weighted, they are {share * first:.5f} and {(1 - share) * second:.5f}. Divide the first by their sum.",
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
                solution=f"Each case counts as the fraction $r$ of a member. The component holds {r.sum():.1f} members in all, out of 4 cases.",
                mistakes={"That is its number of members. Divide by the number of cases.": r.sum()},
            ),
            Number(
                "What mean does the M step give it?",
                answer=r @ x / r.sum(),
                solution=rf"The mean is weighted by the responsibilities. Here $\sum rx = {r @ x:.1f}$, and the weights add up to {r.sum():.1f}. Divide the first by the second.",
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
        solution=rf"A component brings a share, {n} means and {n * (n + 1) // 2} entries of a symmetric matrix, which is {extra} parameters. BIC charges $\ln {N} = {np.log(N):.3f}$ for each, against twice the log-likelihood. So the rise must be ${extra} \times {np.log(N):.3f}/2$.",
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
        solution="Anything computed from the inputs that formed the clusters would look as good on a table with no groups. Evidence has to come from a variable that was not used, or from new data.",
    )
