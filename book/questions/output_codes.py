"""Questions on output codes."""

import numpy as np
from numpy.random import Generator

from lecturekit import multiclass
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("08_multiclass/02_output_codes")


def _code(rng: Generator, bits: int) -> np.ndarray:
    """Four codewords, whose columns all ask different questions."""
    every = multiclass.code_matrix("exhaustive", 4)
    return np.asarray(every[:, rng.choice(7, bits, replace=False)] * rng.choice([-1, 1], bits))


def _shown(code: np.ndarray) -> str:
    heads = [f"Bit {b + 1}" for b in range(code.shape[1])]
    return table(["Class", *heads], [[name, *row] for name, row in zip("ABCD", code, strict=True)])


@question("Room for mistakes", level=1)
def distance_and_repair(rng: Generator) -> Parts:
    code = _code(rng, int(rng.integers(5, 8)))
    distance = multiclass.minimum_distance(code)
    return Parts(
        "Four classes have these codewords." + _shown(code),
        [
            Number(
                "What is the minimum distance?",
                answer=distance,
                digits=0,
                solution="The distance between two rows is the number of places in which they differ. For the six pairs it is "
                + ", ".join(
                    f"{np.sum(code[i] != code[j])} ({'ABCD'[i]} and {'ABCD'[j]})"
                    for i, j in zip(*np.triu_indices(4, 1), strict=True)
                )
                + f". The least is {distance}.",
                mistakes={"That is the length of the code.": code.shape[1]},
            ),
            Number(
                "How many wrong bits is Hamming decoding sure to correct?",
                answer=multiclass.errors_corrected(code),
                digits=0,
                solution=f"With $w$ wrong bits the true row is at distance $w$, and a rival may be as near as ${distance} - w$. A tie may be lost, so $w$ must be strictly below ${distance}/2$. The largest such whole number is {(distance - 1) // 2}.",
                mistakes={"The word must stay nearer to the true row than to any other.": distance},
            ),
        ],
    )


@question("Second reading: Listening to the scores", level=2)
def decoding_by_hinge(rng: Generator) -> Choice:
    code, scores = _code(rng, 4), rng.choice([-2, -1.5, -0.5, -0.2, 0.2, 0.5, 1.5, 2], 4)
    require(len(np.unique(code, axis=0)) == 4)
    losses = np.maximum(1 - code * scores, 0).sum(axis=1).round(6)
    best, agreement = losses.argmin(), code @ np.sign(scores)  # the signs alone must choose another
    require(np.sum(losses == losses[best]) == 1)
    return Choice(
        "Four classes have these codewords."
        + _shown(code)
        + f"The classifiers' scores are ${', '.join(f'{s:g}' for s in scores)}$. "
        r"Which class does decoding by the hinge loss $\max(1 - z, 0)$ choose?",
        right=f"Class {'ABCD'[best]}",
        naive=[f"Class {'ABCD'[k]}" for k in np.flatnonzero(agreement == agreement.max())],
        wrong={
            f"Class {name}": f"Its total loss is {losses[k]:g}, and another's is less."
            for k, name in enumerate("ABCD")
            if k != best
        },
        solution="Multiply each score by the class's bit to get $z$, and add up the four losses. For A to D the totals are "
        + ", ".join(f"{loss:g}" for loss in losses)
        + f", and the least is that of class {'ABCD'[best]}. A confident score counts for more than a hesitant one.",
    )


@question("Eight classes in three bits", level=1)
def no_spare_bits(rng: Generator) -> Number:
    bits, percent = rng.integers(3, 8), rng.integers(4, 21)
    wrong = percent / 100
    return Number(
        f"The shortest binary code is used for {2**bits} classes. Each classifier errs independently with probability {wrong}. What is the class error?",
        answer=1 - (1 - wrong) ** bits,
        solution=f"The code has {bits} bits, and every word is a codeword, so a single wrong bit names another class. By independence all are right with probability ${1 - wrong:g}^{bits} = {(1 - wrong) ** bits:.4f}$. The class error is the rest, {1 - (1 - wrong) ** bits:.3f}.",
        mistakes={
            "That counts a case twice when two bits are wrong.": bits * wrong,
            "That is the chance of the right class.": (1 - wrong) ** bits,
        },
    )


@question("Second reading: If mistakes were independent", level=3)
def a_bound_from_the_distance(rng: Generator) -> Number:
    bits, distance, wrong = rng.integers(7, 13), rng.integers(3, 5), rng.integers(3, 13) / 100
    none, one = (1 - wrong) ** bits, bits * wrong * (1 - wrong) ** (bits - 1)
    return Number(
        f"A code has {bits} bits, no blanks, and a minimum distance of {distance}. Each bit is wrong independently with probability {wrong}. "
        "What is the probability that more bits are wrong than the code is sure to correct?",
        answer=1 - none - one,
        solution=f"Only one error is strictly below half the distance, so the code is sure to correct one. No bit is wrong with probability ${1 - wrong:g}^{{{bits}}} = {none:.4f}$, and exactly one with probability ${bits} \\times {wrong} \\times {1 - wrong:g}^{{{bits - 1}}} = {one:.4f}$. Taking both from 1 leaves {1 - none - one:.3f}.",
        mistakes={
            "One wrong bit is corrected.": 1 - none,
            "The single wrong bit may be in any place.": 1 - none - one / bits,
        },
    )


@question("Mistakes come together", level=2)
def less_than_promised(rng: Generator) -> Choice:
    return Choice(
        "From your trees' measured bit error rates, a long code should have a class error of 0.2%. On the same test set it has 12%. What is the likeliest reason?",
        right="The trees go wrong on the same cases",
        wrong={
            "The trees have overfitted their training set": "Whatever that costs is already in the measured bit error rates.",
            "Each column poses a hard question": "That too is already in the bit error rates.",
            "Ties were broken at random": "The calculation allows for ties, which are rare in a long code.",
        },
        solution="The calculation assumes independent mistakes. An ambiguous case misleads many classifiers at once, beyond what the code can repair.",
    )


@question("Room for mistakes", level=3)
def how_far_apart_rows_can_be(rng: Generator) -> Parts:
    half, B = rng.integers(4, 11), rng.integers(10, 31)
    K = 2 * half
    pairs = K * (K - 1) // 2
    return Parts(
        f"A code for {K} classes has {B} columns and no blanks. Each column has equally many pluses and minuses.",
        [
            Number(
                "What is the mean Hamming distance between two different rows?",
                answer=B * half**2 / pairs,
                digits=2,
                solution=rf"Count by columns. Each one parts every plus from every minus, which is ${half} \times {half} = {half**2}$ pairs of rows. "
                f"So the distances add up to {B * half**2}. There are {pairs} pairs, and the mean is {B * half**2 / pairs:.2f}.",
                mistakes={
                    "That is right for independent random signs. A balanced column parts more than half of the pairs.": B
                    / 2
                },
            ),
            Written(
                r"Show that any code with $K$ rows, $B$ columns and no blanks has a minimum distance $\Delta \le BK/(2(K - 1))$.",
                solution="A column with $m$ pluses parts $m(K - m)$ pairs of rows, which is at most $K^2/4$. So the distances add up to at most $BK^2/4$. "
                "There are $K(K - 1)/2$ pairs, and the least distance cannot exceed the mean, which is at most $BK/(2(K - 1))$.",
                scheme={
                    "Bounds the pairs that one column parts by $K^2/4$.": 2,
                    "Divides the total by $K(K - 1)/2$, and says that the minimum is at most the mean.": 2,
                },
            ),
            Written(
                "With many classes, a linear learner gets about 30% of a long code's bits wrong. A colleague plans to search for a code of the same length "
                "that corrects that share of errors for sure. Can the search succeed? What would you try?",
                solution="No. With many classes the bound is about $B/2$, and a code is sure to correct only fewer than half that many errors, or about "
                "a quarter of its bits. The trouble is that the columns are too hard for the learner. Ask easier questions, as the pairwise code does, "
                "or use a more flexible learner, and compare them by cross-validation.",
                scheme={
                    "Deduces that at most about a quarter of the bits can be corrected for sure.": 2,
                    "Lowers the bit error, by easier columns or a more flexible learner.": 1,
                },
            ),
        ],
    )
