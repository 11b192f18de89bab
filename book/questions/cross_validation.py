"""Questions on cross-validation."""

import numpy as np
from numpy.random import Generator

from lecturekit import regression, selection
from lecturekit.questions import Choice, Number, Parts, Written, lecture, table

question = lecture("05_selection/02_cross_validation")


@question("Taking turns", level=1)
def two_folds_by_hand(rng: Generator) -> Number:
    y = rng.integers(1, 13, (2, 2))
    held, means = [np.array([0, 1]), np.array([2, 3])], y.mean(axis=1)
    result = selection.cross_validate(
        regression.Polynomial(0), range(4), y.ravel(), folds=[(held[1], held[0]), (held[0], held[1])]
    )
    return Number(
        f"A learner predicts the mean of its training outputs. One fold holds the outputs {y[0, 0]} and {y[0, 1]}, and the other holds "
        f"{y[1, 0]} and {y[1, 1]}. What is the cross-validated mean squared error?",
        answer=result.error,
        digits=2,
        solution="Each case must be predicted by a fit that has not seen it, so each fold is predicted by the mean of the other. "
        f"The first fold gets {means[1]:g}, and the second {means[0]:g}. The four squared errors are "
        + ", ".join(f"{loss:g}" for loss in result.losses.round(6))
        + f". Their sum is {result.losses.sum():g}, and dividing by the four cases gives {result.error:g}.",
        mistakes={
            "That is the training error of the overall mean.": y.var(),
            "Each fold must be predicted from the other.": y.var(axis=1).mean(),
        },
    )


@question("Second reading: Leave-one-out for the price of one fit", level=2)
def from_residuals_and_leverages(rng: Generator) -> Parts:
    x, y = np.array([0, 1, 2, 3]), rng.integers(1, 10, 4)
    fit = regression.least_squares(x, y)
    e, h = fit.residuals.round(6) + 0, fit.leverage.round(6)
    criteria = selection.criteria(fit)
    return Parts(
        "A straight line with an intercept has been fitted to four cases."
        + table(["Case", *"ABCD"], [["Residual", *e], ["Leverage", *h]]),
        [
            Number(
                "What is its leave-one-out mean squared error?",
                answer=criteria.loo,
                digits=2,
                solution="A case's left-out miss is its residual divided by one minus its leverage. Here these are "
                + ", ".join(f"${value:.4f}$" for value in e / (1 - h))
                + f". The mean of their squares is {criteria.loo:.2f}.",
                mistakes={
                    "That is the training error.": np.mean(e**2),
                    "Divide before squaring, so that the factor is squared too.": np.mean(e**2 / (1 - h)),
                },
            ),
            Number(
                "What is its GCV?",
                answer=criteria.gcv,
                digits=2,
                solution=f"GCV replaces every leverage by their mean, one half. The training error is the mean squared residual, {np.mean(e**2):g}. Dividing it by $(1/2)^2$ gives {criteria.gcv:.2f}.",
                mistakes={
                    "That is leave-one-out, with each case's own leverage.": criteria.loo,
                    "The factor is squared.": 2 * np.mean(e**2),
                },
            ),
        ],
    )


@question("In scikit-learn", level=1)
def pooled_or_averaged(rng: Generator) -> Number:
    sizes, wrong = (
        np.array([10 * rng.integers(6, 12), 10 * rng.integers(3, 6), 10]),
        rng.integers([3, 3, 3], [12, 10, 7]),
    )
    return Number(
        "A classifier is cross-validated with one hospital in each fold."
        + table(["Hospital", "Patients", "Misclassified"], zip("ABC", sizes, wrong, strict=True))
        + "What is the pooled error rate?",
        answer=wrong.sum() / sizes.sum(),
        solution="Pooling counts every patient once, whatever the size of their fold. "
        f"In all, {wrong.sum()} of {sizes.sum()} patients are misclassified, so the rate is {wrong.sum() / sizes.sum():.3f}.",
        mistakes={
            "That is the mean of the folds' rates, which gives extra weight to patients in small folds.": np.mean(
                wrong / sizes
            )
        },
    )


@question("What does it estimate?", level=3)
def the_pessimism_of_few_folds(rng: Generator) -> Number:
    K, each, noise, cost = (
        rng.choice([2, 3, 4, 5]),
        5 * rng.integers(2, 9),
        rng.integers(1, 5),
        10 * rng.integers(2, 13),
    )
    N = K * each
    return Number(
        f"On some problem the noise has variance {noise}, and a learner trained on $m$ cases has a MISE of ${cost}/m$. What is the expected value "
        f"of its cross-validated squared error, with {N} cases in {K} equal folds?",
        answer=noise + cost / (N - each),
        digits=2,
        solution=f"Cross-validation estimates the error of a fit that lacks one fold, and so has ${N} - {each} = {N - each}$ cases. "
        f"It compares that fit with noisy outputs, so the noise is added to the MISE: ${noise} + {cost}/{N - each} = {noise + cost / (N - each):.2f}$.",
        mistakes={
            "Each fit sees fewer than all of the cases.": noise + cost / N,
            "Held-out outputs are noisy, so add the noise variance.": cost / (N - each),
        },
    )


@question("Folds must imitate the future", level=2)
def which_folds(rng: Generator) -> Choice:
    designs = {
        "Group them by person": "each person's rows resemble each other, and the future holds new people",
        "Order them by date": "the model will be trained on the past and used on what follows",
        "Stratify them by class": "the rows are independent, but one class is so rare that a fold could lack it",
        "Leave out one row at a time": "the rows are independent and very few",
    }
    studies = [
        "Each of {n} patients gave ten X-rays on one day. A classifier will be used on new patients.",
        "A shop has its total sales for each of the last {n} weeks. A model will forecast the coming weeks.",
        "Of {n} unrelated firms, only ten went bankrupt. You can afford five fits of a classifier for other such firms.",
    ]
    k, names = rng.integers(3), list(designs)
    return Choice(
        studies[k].format(n=50 * rng.integers(4, 12)) + " How should the folds be cut?",
        right=names[k],
        wrong={
            name: f"That suits data in which {when}." for name, when in designs.items() if name != names[k]
        },
        solution=f"The folds must imitate real use. Here {designs[names[k]]}.",
    )


@question("Folds must imitate the future", level=3)
def several_scans_of_each_patient(rng: Generator) -> Parts:
    patients, K = 10 * int(rng.integers(8, 40)), int(rng.choice([4, 5, 10]))
    percent = int(rng.choice([20, 25, 30, 35, 40]))
    e = percent / 100
    return Parts(
        f"A study has two scans of each of {patients} patients. A patient's two scans have the same diagnosis, and are closer to each other "
        f"than to anyone else's. One nearest neighbour is wrong on {percent}% of new patients; assume that losing a fold does not change this. "
        f"An analyst puts each scan, independently and with equal chances, into one of {K} folds.",
        [
            Number(
                "What error rate should the analyst expect cross-validation to report?",
                answer=e / K,
                digits=4,
                solution="A held-out scan is classified correctly whenever its twin is in the training set. The twin is held out too with "
                f"probability $1/{K}$, and only then does the classifier face a new patient. So the expected rate is ${e:g}/{K} = {e / K:.4f}$.",
                mistakes={
                    "That is the error on new patients. These folds seldom hold a whole patient out.": e,
                    "The classifier can err only when the twin is in the *same* fold.": e * (K - 1) / K,
                },
            ),
            Written(
                "Now let there be $m$ scans of each patient, $K$ folds, and an error rate $e$ on new patients. Derive the expected "
                "cross-validated error. What would leave-one-out report?",
                solution="A held-out scan is classified correctly unless all $m - 1$ other scans of its patient are in its own fold. They are "
                "placed independently, so this has probability $K^{-(m-1)}$, and the classifier then errs with probability $e$. The expected "
                "error is $e/K^{m-1}$. Leave-one-out holds out one scan and trains on all its twins, so for $m > 1$ it reports zero.",
                scheme={
                    "Says that an error needs all the patient's other scans to be in the same fold.": 1,
                    "Uses independence to reach $e/K^{m-1}$.": 2,
                    "Says that leave-one-out reports zero, because a twin is always in the training set.": 1,
                },
            ),
            Written(
                "The analyst proposes to repeat the shuffle a hundred times, and to choose the number of neighbours by the mean error. "
                "Say what will go wrong, and what you would do instead.",
                solution="Repeating the shuffle removes only the luck of the split. Every repeat has the same bias, so the mean is a precise "
                "estimate of the wrong thing. It also favours one neighbour, which makes the most of the twin, although more neighbours may "
                "be better for new patients. Keep each patient's scans in one fold, so that the held-out cases are related to the training "
                "set as future patients will be.",
                scheme={
                    "Says that repetition lowers the variance of the estimate and leaves its bias.": 1,
                    "Says that the choice is pushed towards few neighbours, which exploit the twin.": 1,
                    "Groups the folds by patient, because the future holds new patients.": 2,
                },
            ),
        ],
    )
