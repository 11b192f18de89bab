"""Questions on one-versus-rest, pairwise voting and averages over classes."""

import numpy as np
from numpy.random import Generator

from lecturekit import evaluation, multiclass
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                solution="A macro average counts every class equally. A class's recall is its diagonal entry over its row's total, which gives "
                + ", ".join(
                    f"${counts[k, k]}/{counts[k].sum()} = {counts[k, k] / counts[k].sum():.4f}$"
                    for k in range(3)
                )
                + f". Their plain mean is {macro:.3f}.",
                mistakes={
                    "That counts every case equally, and is the micro recall.": micro,
                    "That divides by the columns, and is the macro precision.": matrix.macro("precision"),
                },
            ),
            Number(
                "What is its micro precision?",
                answer=matrix.micro("precision"),
                solution=f"A micro average pools the classes' counts first. The true positives add up to the diagonal, {counts.trace()}. Every case is a positive call for one class, so the calls add up to {counts.sum()}. The ratio is {micro:.3f}, which is just the accuracy.",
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
        solution=f"Let a fit to all the cases take one unit. One-versus-rest takes {K} units. Each of the {pairs} pairs takes $(2/{K})^{power}$, since it sees only two of the classes. Together they take {pairs * (2 / K) ** power:.5f}, and {K} divided by that is {K / (pairs * (2 / K) ** power):.2f}.",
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
        solution=f"Each contest gives a ratio of posteriors. Taking B as 1, A is ${ab}/{1 - ab:g} = {odds[0]:.4f}$ and C is ${1 - bc:g}/{bc} = {odds[2]:.4f}$. The three add up to {odds.sum():.4f}, of which A has the share {odds[0] / odds.sum():.3f}.",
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
        solution=f"Each classifier weighs its class against all the others together, so a yes needs a posterior above one half. The largest here is {p.max() / 100:g}, so all four rightly say no. Comparing their scores would still find the most probable class.",
    )


@question("A class in the middle", level=2)
def the_missing_size(rng: Generator) -> Choice:
    return Choice(
        "Eggs are graded small, medium or large by weight. One-versus-rest least squares on the weight almost never says medium. What would cure that?",
        right="Training a line for each pair",
        wrong={
            "Collecting more eggs of every grade": "The best line for the middle grade stays flat however well it is estimated.",
            "Standardising the weights before the fit": "Least squares makes the same predictions after any linear change of the input.",
            "Shrinking the slopes with ridge": "All three lines still meet near the mean weight, and the outer two still take either side.",
        },
        solution="The middle grade is masked, because its noes lie on both sides. Any two grades can be divided by one threshold.",
    )


@question("Softmax, the baseline", level=3)
def softmax_seen_two_ways(rng: Generator) -> Parts:
    s = rng.choice(np.arange(-4, 7), 3, replace=False) / 2
    others = np.exp(s[1:]).sum()
    return Parts(
        f"Three classes follow a softmax model with linear scores. At one input, A, B and C have the scores ${s[0]:g}$, ${s[1]:g}$ and ${s[2]:g}$.",
        [
            Number(
                "What log odds does a perfect classifier of A against the rest give there?",
                answer=s[0] - np.log(others),
                solution=f"The softmax's denominator cancels in the odds, which are the exponential of A's score over the sum of the other two exponentials. "
                f"That sum is {others:.4f}, and its logarithm is ${np.log(others):.4f}$. Taking this from A's score leaves ${s[0] - np.log(others):.3f}$.",
                mistakes={
                    "That sets A against its strongest rival alone.": s[0] - s[1:].max(),
                    "That is the logarithm of A's probability, and not of its odds.": s[0]
                    - np.log(np.exp(s).sum()),
                },
            ),
            Written(
                "Now let there be one input, and let the scores be $s_A = 0$, $s_B = x - c$ and $s_C = -x - c$. Derive the log odds of A against B, "
                "and of A against the rest. Which can logistic regression on $x$ represent?",
                solution=r"Given that the class is A or B, the odds are $e^{s_A}/e^{s_B}$, so the log odds are $c - x$. That is linear. Against the rest "
                r"they are $c - \ln(e^x + e^{-x})$, which is highest at $x = 0$ and falls on both sides. Only the first can be represented.",
                scheme={
                    "Finds the pairwise log odds $c - x$.": 1,
                    r"Finds $c - \ln(e^x + e^{-x})$ against the rest.": 2,
                    "Says that only the first is linear.": 1,
                },
            ),
            Written(
                "In part (b), let $x$ be symmetric about zero, and let A hold a fifth of the cases. A program needs only to flag A. It fits one logistic regression on $x$, of A against "
                "the rest, and flags a probability above one half. What will happen with plenty of data, and what would you fit instead?",
                solution="The other classes lie on both sides of A. By symmetry the best slope is zero, so every case "
                "gets a probability near one fifth and none is flagged. More data cannot cure a model of the wrong shape. Fit softmax regression to the "
                "three classes and read off A's probability, or add $x^2$ as an input.",
                scheme={
                    "Says that the fit is nearly flat, so that it flags next to nothing however many cases there are.": 2,
                    "Proposes softmax, pairs, or a curved score.": 1,
                },
            ),
        ],
    )
