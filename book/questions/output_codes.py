"""Questions on output codes."""

import numpy as np
from numpy.random import Generator

from lecturekit import multiclass
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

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
                solution="Count the places in which two rows differ, for all six pairs of rows, and take the least.",
                mistakes={"That is the length of the code.": code.shape[1]},
            ),
            Number(
                "How many wrong bits is Hamming decoding sure to correct?",
                answer=multiclass.errors_corrected(code),
                digits=0,
                solution=f"The number must be strictly below ${distance}/2$, since a tie may be lost.",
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
        solution="Multiply each score by the class's bit, and add up the losses. The totals are "
        + ", ".join(f"{loss:g}" for loss in losses)
        + ".",
    )


@question("Eight classes in three bits", level=1)
def no_spare_bits(rng: Generator) -> Number:
    bits, percent = rng.integers(3, 8), rng.integers(4, 21)
    wrong = percent / 100
    return Number(
        f"The shortest binary code is used for {2**bits} classes. Each classifier errs independently with probability {wrong}. What is the class error?",
        answer=1 - (1 - wrong) ** bits,
        solution=f"There are {bits} bits and every word is a codeword, so all must be right: $1 - {1 - wrong:g}^{bits}$.",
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
        solution=f"It is sure to correct one. No bit is wrong with probability {none:.4f}, and exactly one with probability {one:.4f}.",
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
