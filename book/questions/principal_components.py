"""Questions on principal components."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require

question = lecture("10_further_methods/05_principal_components")


@question("The best line", level=1)
def a_score_and_its_error(rng: Generator) -> Number:
    x = rng.integers(1, 10, 2)
    score = 0.6 * x[0] + 0.8 * x[1]
    return Number(
        f"The first component is $(0.6, 0.8)$. A centred case $({x[0]}, {x[1]})$ is replaced by its projection on that line. What is the squared error?",
        answer=x @ x - score**2,
        digits=2,
        solution=rf"The score is $0.6 \times {x[0]} + 0.8 \times {x[1]} = {score:.1f}$. By Pythagoras, the squared error is the case's squared length less the squared score, or ${x @ x} - {score**2:.2f} = {abs(x @ x - score**2):.2f}$.",
        mistakes={"That is the part that is kept.": score**2},
    )


@question("The best line", level=2)
def the_first_share(rng: Generator) -> Number:
    a, b, c = rng.integers(5, 15), rng.integers(1, 5), rng.integers(4, 10)
    require(a * c > b * b)
    root = np.hypot((a - c) / 2, b)
    return Number(
        f"Two inputs have the variances {a} and {c}, and the covariance {b}. What share of the total variance has their first principal component?",
        answer=0.5 + root / (a + c),
        solution=rf"Its variance is the larger eigenvalue of the covariance matrix. The two eigenvalues add up to {a + c} and multiply to ${a} \times {c} - {b}^2 = {a * c - b * b}$. So they are ${(a + c) / 2:g} \pm {root:.4f}$. The larger, divided by {a + c}, is {0.5 + root / (a + c):.3f}.",
        mistakes={"That is the share of the better axis. A slanted line keeps more.": max(a, c) / (a + c)},
    )


@question("Components of a table", level=2)
def from_singular_values(rng: Generator) -> Number:
    d = np.sort(rng.choice(np.arange(1, 16), 4, replace=False))[::-1]
    kept, total = np.sum(d[:2] ** 2), np.sum(d**2)
    return Number(
        f"A centred table has the singular values {d[0]}, {d[1]}, {d[2]} and {d[3]}. What share of its variance do the first two components keep?",
        answer=kept / total,
        solution=f"A component's variance is its squared singular value, divided by the number of cases, which cancels. The first two squares add up to {kept}, and all four to {total}, so the share is {kept / total:.3f}.",
        mistakes={"Variances go with the squares of the singular values.": d[:2].sum() / d.sum()},
    )


@question("Components of a table", level=1)
def a_component_that_is_one_input(rng: Generator) -> Choice:
    return Choice(
        "A table holds people's age in years, height in metres and income in euros. Its first principal component has over 99.9% of the variance. What is the likeliest reason?",
        right="Income has by far the largest numbers",
        wrong={
            "The three inputs are almost perfectly correlated": "They would not be, and the share would be as high if they were independent.",
            "Income is the best predictor of the other two": "The method does not predict one input from another.",
            "The table has very many rows": "More rows estimate the shares better, and do not raise them.",
        },
        solution="Variance has units. Incomes vary by thousands, ages by tens and heights by tenths, so the first component is just the income. Standardise inputs of different kinds.",
    )


@question("Signal or noise?", level=2)
def the_top_of_the_noise(rng: Generator) -> Number:
    n, N = 10 * rng.integers(5, 20), 50 * rng.integers(5, 19)
    root = np.sqrt(n / N)
    return Number(
        f"A table has {N} cases of {n} independent standard normal inputs. By the result for large tables, near what value will the largest eigenvalue of its covariance matrix be?",
        answer=(1 + root) ** 2,
        digits=2,
        solution=rf"Every true eigenvalue is 1, but the first component picks the direction that varies most by chance. Its variance is near $(1 + \sqrt{{n/N}})^2$, and here $\sqrt{{{n}/{N}}} = {root:.4f}$, which gives {(1 + root) ** 2:.2f}.",
        mistakes={
            "That is the true value. The sample's largest is biased upwards.": 1,
            "The sum is squared.": 1 + root,
        },
    )


@question("Second reading: Regression on components", level=3)
def variance_is_not_relevance(rng: Generator) -> Choice:
    return Choice(
        "A classifier does well on fifty standardised inputs, and no better than chance on the first ten components, which hold 95% of the variance. What do you conclude?",
        right="The classes differ in directions of small variance",
        wrong={
            "There is a bug, since at most 5% of the accuracy can be lost": "A share of the variance is not a share of the information about the label.",
            "The components were fitted outside the folds": "That could flatter the result slightly, and would not ruin it.",
            "The first ten components are strongly correlated": "Scores on different components are uncorrelated.",
        },
        solution="The components are chosen without the labels. Nothing stops the class from lying in the 5% that was dropped, so let cross-validation choose how many to keep.",
    )


@question("Components of a table", level=2)
def one_thing_measured_many_times(rng: Generator) -> Parts:
    n, rho = rng.integers(3, 13), rng.integers(2, 9) / 10
    top = 1 + (n - 1) * rho
    return Parts(
        rf"A questionnaire has $n = {n}$ standardised items, and in the population every two of them have the correlation $\rho = {rho}$. "
        "Its first principal component gives all the items the same weight.",
        [
            Number(
                "What share of the total variance has that component?",
                answer=top / n,
                solution=rf"Multiplying the covariance matrix by a vector of ones adds up each row, which gives $1 + {n - 1} \times {rho} = {top:.1f}$. "
                f"That is the eigenvalue. The total variance is {n}, so the share is {top / n:.3f}.",
                mistakes={
                    "Each item's own variance counts too.": (n - 1) * rho / n,
                    "That is its variance. Divide by the total.": top,
                },
            ),
            Written(
                r"For general $n$ and $0 < \rho < 1$, show that every vector whose entries add up to zero is an eigenvector, and find its eigenvalue.",
                solution=r"Entry $i$ of $\Sigma v$ is $v_i + \rho\sum_{j \ne i} v_j$. If the entries add up to zero, the others add up to $-v_i$, so "
                r"this is $(1 - \rho)v_i$. Hence the remaining $n - 1$ eigenvalues all equal $1 - \rho$.",
                scheme={
                    r"Writes entry $i$ of $\Sigma v$, or writes $\Sigma$ as $(1 - \rho)I$ plus $\rho$ times a matrix of ones.": 1,
                    r"Uses the zero sum to reach the eigenvalue $1 - \rho$.": 2,
                },
            ),
            Written(
                "In one sample, the second component sets the odd items against the even ones, and a psychologist gives it a name. "
                "What do you expect in a second sample, and how would you check whether the component is worth naming?",
                solution="The true eigenvalues after the first are equal, so no direction among them is preferred. The sample's second component is "
                "whichever happened to vary most, and a new sample will give another. Fit two halves of the data separately and compare their second "
                "components, or compare its eigenvalue with those from shuffled columns.",
                scheme={
                    "Expects a different component, because equal eigenvalues leave the direction to chance.": 2,
                    "Proposes a check on separate data, or against shuffled columns.": 1,
                },
            ),
        ],
    )
