"""Questions on learned classifiers and the three parts of their risk."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
        solution=f"The estimate is the share of class 1 among the {k} cases nearest to {query}. Their inputs are {', '.join(map(str, x[nearest]))}, "
        f"and their classes {', '.join(map(str, y[nearest]))}. The share is ${y[nearest].sum()}/{k} = {y[nearest].mean():.3f}$.",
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
        solution=f"The Bayes rule decides 1 where the posterior $q$ exceeds one half, so the classifier departs from it at {' and '.join(np.array(list('ABCD'))[wrong])}. "
        f"At each it errs with the larger posterior in place of the smaller, and loses $|2q - 1|$. Weighing these gives ${terms} = {shares @ (lost * wrong):.3f}$.",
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
                solution="Estimation error is the price of not finding the best rule that the model allows. "
                f"So compare the learned line with the best line: ${best + estimation:g} - {best:g} = {estimation:g}$.",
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
        solution="A conditional risk is the posterior times the losses, so new costs need only a new threshold on the same posterior. "
        "A discriminative model is therefore enough, while a bare boundary is not.",
    )


@question("Second reading: Good features and bad", level=2)
def adding_an_input(rng: Generator) -> Choice:
    return Choice(
        "A new input has the same distribution in both classes. What can adding it to the others do?",
        right="It can lower the Bayes risk, but it cannot raise it",
        wrong={
            "It can lower the Bayes risk, and it can also raise it": "The Bayes rule can always ignore an input.",
            "It can change a learner's risk, but not the Bayes risk": "An input that is useless alone may reveal the noise in another.",
            "It can lower a learner's risk, but it cannot raise it": "A learner must find out from a finite sample whether the input matters.",
        },
        solution="Together with the other inputs it may carry information, and the Bayes rule is free to ignore it. A learner has more to estimate.",
    )


@question("What assumptions buy", level=2)
def two_learners_at_three_sizes(rng: Generator) -> Parts:
    low, gap, early = int(rng.integers(8, 16)), int(rng.integers(4, 10)), int(rng.integers(2, 4))
    line = np.array([low + gap + early, low + gap, low + gap]) / 100
    vote = np.array([low + gap + early + rng.integers(4, 9), low + rng.integers(1, 4), low]) / 100
    return Parts(
        "Two learners are given the same inputs. The table has their error rates on a very large test set, averaged over many training sets."
        + table(
            ["Learner", "50 cases", "5,000 cases", "50,000 cases"],
            [["Straight line", *line], ["Neighbours", *vote]],
        )
        + "Assume that the largest size is enough to find the best straight line.",
        [
            Number(
                "What is the least that the line's approximation error can be?",
                answer=gap / 100,
                solution=f"Approximation error is the best line's risk, {line[2]:g}, minus the Bayes risk. No rule beats the Bayes risk, so that is at most the "
                f"{vote[2]:g} which the neighbours reach. The difference is at least ${line[2]:g} - {vote[2]:g} = {gap / 100:g}$.",
                mistakes={
                    "That is the line's estimation error with the fewest cases.": early / 100,
                    "That includes the Bayes risk.": line[2],
                },
            ),
            Written(
                "Split a learned rule's risk into three parts, and say what each is. Use them to explain why the ranking of the learners changes.",
                solution="The risk is the Bayes risk, plus the approximation error, by which the model's best rule exceeds it, plus the estimation error, by which "
                "the learned rule exceeds the model's best. The line has few coefficients, so its estimation error is small even with few cases, while that "
                "of the neighbours is large. More data shrink both. The line is then left with its approximation error, since it cannot bend.",
                scheme={
                    "Names the three parts, and says what each is the gap between.": 2,
                    "Puts the line's early lead down to its smaller estimation error.": 1,
                    "Puts its later defeat down to approximation error, which data do not reduce.": 1,
                },
            ),
            Written(
                f"A manager needs an error below {(low - 4) / 100:g}. One colleague would give the line ten times more data. Another says that the table "
                "proves the target impossible with these inputs. Judge each, and say what you would try.",
                solution="More data cannot help the line, which has already reached its best. But the table only bounds the Bayes risk from above, and the "
                "neighbours are still improving, so nothing has been proved impossible. Try more data with the neighbours, or another flexible learner. "
                "If those level off above the target, look for a new input, which alone can lower the Bayes risk.",
                scheme={
                    "Rejects more data for the line, which has no estimation error left.": 1,
                    "Says that the table gives no lower bound on the Bayes risk.": 1,
                    "Proposes a new input, or more data for a flexible learner, with the part of the risk that it attacks.": 1,
                },
            ),
        ],
    )
