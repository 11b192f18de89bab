"""Questions on one-versus-rest, pairwise voting and averages over classes."""

import numpy as np
from numpy.random import Generator

from lecturekit import evaluation, multiclass
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("08_multiclass/01_one_vs_rest_and_pairs")


@question("Who is mistaken for whom", level=1)
def macro_and_micro(rng: Generator) -> Parts:
    counts = rng.integers(1, 9, (3, 3))
    np.fill_diagonal(counts, rng.integers([70, 20, 3], [120, 40, 9]))
    truth, said = np.indices((3, 3)).reshape(2, -1)
    matrix = evaluation.confusion_matrix(truth, said, sample_weight=counts.ravel())
    micro, macro = matrix.micro("recall"), matrix.macro("recall")
    return Parts(
        "A classifier names trees from their leaves."
        + table(
            ["Truth", "Called oak", "Called ash", "Called elm"],
            [[name, *row] for name, row in zip(["Oak", "Ash", "Elm"], counts, strict=True)],
        ),
        [
            Number(
                "What is its macro recall?",
                answer=macro,
                solution="Take the plain mean of "
                + ", ".join(f"${counts[k, k]}/{counts[k].sum()}$" for k in range(3))
                + ".",
                mistakes={
                    "That counts every case equally, and is the micro recall.": micro,
                    "That divides by the columns, and is the macro precision.": matrix.macro("precision"),
                },
            ),
            Number(
                "What is its micro precision?",
                answer=matrix.micro("precision"),
                solution=f"Every case is a positive call for one class, so this is the accuracy, ${counts.trace()}/{counts.sum()}$.",
                mistakes={"Add up the counts first, and then divide.": matrix.macro("precision")},
            ),
        ],
    )


@question("Every pair", level=2)
def the_cost_of_all_pairs(rng: Generator) -> Number:
    K, power = rng.integers([5, 2], [41, 4])
    pairs = multiclass.code_matrix("pairwise", K).shape[1]
    return Number(
        f"There are {K} classes of equal size. A two-class learner's training time is proportional to its number of cases raised to the power {power}. "
        "How many times as long does one-versus-rest take to train as the pairwise method?",
        answer=K / (pairs * (2 / K) ** power),
        digits=2,
        solution=f"Let a fit to all the cases take one unit. One-versus-rest takes {K} units. Each of the {pairs} pairs takes $(2/{K})^{power}$.",
        mistakes={
            "That counts the classifiers, but each pair trains on a small part of the data.": K / pairs,
            "Each pair of classes needs only one classifier.": K / (2 * pairs * (2 / K) ** power),
        },
    )


@question("Second reading: From pairs to probabilities", level=3)
def coupling_two_contests(rng: Generator) -> Number:
    ab, bc = rng.integers(4, 17, 2) / 20
    odds = np.array([ab / (1 - ab), 1, (1 - bc) / bc])
    pairwise = odds[:, None] / (odds[:, None] + odds)
    return Number(
        f"There are three classes, and the pairwise classifiers are perfect. At some input, the one for A and B gives A the probability {ab}, "
        f"and the one for B and C gives B the probability {bc}. "
        "What is the posterior probability of A?",
        answer=multiclass.couple(pairwise[None])[0, 0],
        solution=f"Each contest gives a ratio of posteriors. Taking B as 1, A is {odds[0]:.4f} and C is {odds[2]:.4f}. Divide A by the total.",
        mistakes={
            "Pairwise probabilities are conditional on different events, and cannot be multiplied.": ab * bc,
            "That is its probability given that the class is A or B.": ab,
        },
    )


@question("One against the rest", level=1)
def how_many_say_yes(rng: Generator) -> Choice:
    p = 5 * (rng.multinomial(16, rng.dirichlet([1, 1, 1, 1])) + 1)
    require(p.max() < 50)  # or else picking the most probable class would be right too
    reasons = {
        "One": "Being the most probable class is not enough: it must beat all the rest together.",
        "Two": "Two probabilities above one half would sum to more than one.",
    }
    return Choice(
        f"At some input the posterior is ({', '.join(f'{each / 100:g}' for each in p)}). Each class has a perfect one-versus-rest classifier, which minimises its own error rate. How many say yes?",
        right="None",
        wrong=reasons,
        solution=f"A yes needs a posterior above one half, and the largest is {p.max() / 100:g}.",
    )


@question("A class in the middle", level=2)
def the_missing_size(rng: Generator) -> Choice:
    return Choice(
        "Eggs are graded small, medium or large by weight. One-versus-rest least squares on the weight almost never says medium. What would cure that?",
        right="Training one line for each pair of grades",
        wrong={
            "Collecting more eggs of every grade": "The best line for the middle grade stays flat however well it is estimated.",
            "Standardising the weights before the fit": "Least squares makes the same predictions after any linear change of the input.",
            "Shrinking the slopes with ridge": "All three lines still meet near the mean weight, and the outer two still take either side.",
        },
        solution="The middle grade is masked, because its noes lie on both sides. Any two grades can be divided by one threshold.",
    )
