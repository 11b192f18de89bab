"""Questions on learned classifiers and the three parts of their risk."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("02_bayes_classifier/03_learned_classifiers")


@question("Asking the neighbours", level=1)
def a_vote_of_neighbours(rng: Generator) -> Number:
    x, y = np.sort(rng.choice(np.arange(1, 60), 9, replace=False)), rng.integers(2, size=9)
    query, k = rng.integers(15, 45), rng.choice([3, 5])
    distances = np.abs(x - query)
    nearest = np.sort(np.argsort(distances)[:k])
    require(len(set(distances)) == 9 and 0 < y[nearest].sum() < k)
    return Number(
        "Here is a training set with one input."
        + table(["$x$", *x], [["Class", *y]])
        + f"With $k = {k}$ neighbours, what does $k$-NN estimate the probability of class 1 to be at $x = {query}$?",
        answer=y[nearest].mean(),
        solution=f"The nearest inputs are {', '.join(map(str, x[nearest]))}, and {y[nearest].sum()} of these {k} cases "
        f"{'is' if y[nearest].sum() == 1 else 'are'} of class 1.",
        mistakes={
            "That is the neighbours' decision. The estimate is their share of ones.": float(
                y[nearest].mean() > 0.5
            ),
            "That is the share in the whole training set.": y.mean(),
        },
    )


@question("What assumptions buy", level=2)
def excess_risk(rng: Generator) -> Number:
    shares, q = (
        rng.permutation([0.1, 0.2, 0.3, 0.4]),
        rng.choice([*range(1, 10), *range(11, 20)], 4, replace=False) / 20,
    )
    wrong = rng.permutation([True, True, False, False])
    says, lost = (q > 0.5) ^ wrong, np.abs(2 * q - 1)
    terms = " + ".join(
        rf"{share} \times {gap:g}" for share, gap in zip(shares[wrong], lost[wrong], strict=True)
    )
    return Number(
        "An input takes four values. The table gives the true posterior of class 1, and what a learned classifier decides."
        + table(
            ["Value", "Probability", "Posterior", "Decides"],
            zip("ABCD", shares, q, says.astype(int), strict=True),
        )
        + "What is the classifier's excess risk under 0-1 loss?",
        answer=shares @ (lost * wrong),
        solution=f"It departs from the Bayes rule at {' and '.join(np.array(list('ABCD'))[wrong])}, and loses $|2q - 1|$ at each: ${terms}$.",
        mistakes={
            "That is its whole risk. Subtract the Bayes risk.": shares @ np.where(says, 1 - q, q),
            "That is how often it disagrees with the Bayes rule, which is sometimes wrong itself.": shares
            @ wrong,
        },
    )


@question("What assumptions buy", level=2)
def three_parts_of_a_risk(rng: Generator) -> Parts:
    bayes, approximation, estimation = rng.choice(np.arange(2, 19), 3, replace=False) / 100
    remedies = ["Measuring new inputs", "Using a more flexible model", "Collecting more training cases"]
    parts = {"the Bayes risk": bayes, "approximation error": approximation, "estimation error": estimation}
    largest, best = int(np.argmax(list(parts.values()))), bayes + approximation
    return Parts(
        f"On a simulated problem the Bayes error is {bayes}. The best straight line has error {best:g}, and the line "
        f"learned from one sample has true error {best + estimation:g}.",
        [
            Number(
                "What is the estimation error?",
                answer=estimation,
                solution=f"It is the learned line's distance from the best line: ${best + estimation:g} - {best:g}$.",
                mistakes={
                    "That is the approximation error, between the best line and the Bayes rule.": approximation,
                    "That is the whole excess risk.": approximation + estimation,
                },
            ),
            Choice(
                "Which remedy is aimed at the largest of the three parts of the learned line's risk?",
                right=remedies[largest],
                naive=[remedies[2]],  # the largest of the three errors as they are stated
                wrong={
                    remedies[j]: f"That is aimed at {name}, which is only {size}."
                    for j, (name, size) in enumerate(parts.items())
                    if j != largest
                },
                solution=f"The Bayes risk is {bayes}, the approximation error {approximation} and the estimation error {estimation}. "
                "They fall with better inputs, more flexibility and more data, in that order.",
            ),
        ],
    )


@question("Three strategies", level=2)
def a_change_of_costs(rng: Generator) -> Choice:
    return Choice(
        "A lender's costs change every quarter, and it wants to follow them without training again. It has no need to "
        "simulate applicants. What is the least that it must learn?",
        right="The posterior probability of default",
        wrong={
            "The boundary that makes the fewest errors": "A bare boundary serves only the loss that it was trained for.",
            "The priors and the density of each class": "That would do, but it is more than is needed.",
            "The density of the inputs": "That says nothing about which applicants default.",
        },
        solution="The Bayes decision under any loss needs only the posterior, so a discriminative model is enough.",
    )


@question("Second reading: Good features and bad", level=2)
def adding_an_input(rng: Generator) -> Choice:
    return Choice(
        "A new input has the same distribution in both classes. What can adding it to the others do?",
        right="It may lower the Bayes risk, and may raise a learner's risk",
        wrong={
            "It may raise the Bayes risk, and may raise a learner's risk": "The Bayes rule can always ignore an input.",
            "It cannot change the Bayes risk, but may raise a learner's risk": "An input that is useless alone may reveal the noise in another.",
            "It may lower the Bayes risk, and cannot raise a learner's risk": "A learner must find out from a finite sample whether the input matters.",
        },
        solution="Together with the other inputs it may carry information, and the Bayes rule is free to ignore it. A learner has more to estimate.",
    )
