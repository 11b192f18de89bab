"""Questions on the confusion matrix and its rates."""

from numpy.random import Generator
from scipy import stats

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

question = lecture("07_evaluation/01_confusion_matrix")


def _counts(rng: Generator) -> tuple[evaluation.Confusion, str]:
    tn, fp, fn, tp = rng.integers([120, 15, 4, 25], [260, 45, 14, 60])
    shown = table(["Truth", "Called sound", "Called faulty"], [["Sound", tn, fp], ["Faulty", fn, tp]])
    return evaluation.Confusion(
        tp=tp, fp=fp, fn=fn, tn=tn
    ), "A camera inspects welds, and faulty is the positive class." + shown


@question("Reading down the columns", level=1)
def rows_and_columns(rng: Generator) -> Parts:
    c, text = _counts(rng)
    return Parts(
        text,
        [
            Number(
                "What is its sensitivity?",
                answer=c.sensitivity,
                solution=f"Read along the row of faulty welds: ${c.tp:g}/{c.tp + c.fn:g}$.",
                mistakes={
                    "That reads down a column, and is the PPV.": c.ppv,
                    "That is the miss rate.": c.fnr,
                },
            ),
            Number(
                "What share of the welds that it calls faulty really are?",
                answer=c.ppv,
                solution=f"Read down the column of positive calls: ${c.tp:g}/{c.tp + c.fp:g}$.",
                mistakes={
                    "That is the sensitivity, which is given the truth and not the call.": c.sensitivity,
                    "That is the false discovery rate.": c.fdr,
                },
            ),
        ],
    )


@question("Second reading: One number, if you must", level=1)
def two_summaries(rng: Generator) -> Parts:
    c, text = _counts(rng)
    return Parts(
        text,
        [
            Number(
                "What is its balanced error rate?",
                answer=c.balanced_error_rate,
                solution=f"It is the mean of the false positive rate, {c.fpr:.4f}, and the miss rate, {c.fnr:.4f}.",
                mistakes={
                    "That is the error rate, in which the larger class has more say.": c.error_rate,
                    "Halve the sum of the two rates.": c.fpr + c.fnr,
                },
            ),
            Number(
                "What is its $F_1$ score?",
                answer=c.f1,
                solution=rf"$2\,\mathrm{{TP}}/(2\,\mathrm{{TP}} + \mathrm{{FP}} + \mathrm{{FN}}) = {2 * c.tp:g}/{2 * c.tp + c.fp + c.fn:g}$.",
                mistakes={
                    "Take the harmonic mean of precision and recall, and not the ordinary one.": (
                        c.ppv + c.recall
                    )
                    / 2
                },
            ),
        ],
    )


@question("Reading down the columns", level=2)
def from_study_to_clinic(rng: Generator) -> Number:
    hits, passes, percent = rng.integers([75, 85, 2], [97, 98, 9])
    clinic = evaluation.Confusion(
        tp=percent * hits,
        fn=percent * (100 - hits),
        fp=(100 - percent) * (100 - passes),
        tn=(100 - percent) * passes,
    )
    return Number(
        f"A study recruits 100 ill people and 100 healthy ones. A test is positive for {hits} of the ill and negative for {passes} of the healthy. "
        f"Estimate its PPV in a clinic where {percent}% are ill.",
        answer=clinic.ppv,
        solution=f"The row rates carry over. Of ten thousand patients, {clinic.tp:g} are true positives and {clinic.fp:g} are false ones.",
        mistakes={
            "That is the PPV in the study, where half are ill.": hits / (hits + 100 - passes),
            "That is the sensitivity.": hits / 100,
        },
    )


@question("How sure is a rate?", level=2)
def a_perfect_record(rng: Generator) -> Number:
    positives, negatives = rng.integers([8, 4], [70, 12]) * [1, 50]
    return Number(
        f"A test set has {positives} positives and {negatives} negatives, and a classifier finds every positive. "
        "What is the lower end of the 95% Wilson interval for its sensitivity? Take $z = 1.96$.",
        answer=evaluation.wilson_interval(positives, positives).low,
        solution=rf"Only the positives count. With $\hat r = 1$ the lower root is $M/(M + z^2) = {positives}/{positives + 1.96**2:.2f}$.",
        mistakes={
            "That is Wald's interval, which has no width here.": 1,
            "The negatives say nothing about sensitivity.": evaluation.wilson_interval(
                positives + negatives, positives + negatives
            ).low,
        },
    )


@question("Two classifiers on real tumours", level=3)
def disagreements(rng: Generator) -> Number:
    both, only_a, only_b = rng.integers(6, 30), rng.integers(4, 9), rng.integers(0, 3)
    n = only_a + only_b
    p = stats.binomtest(only_b, n).pvalue
    require(p < 0.6)
    return Number(
        f"On one test set, classifier A makes {both + only_a} errors and B makes {both + only_b}. There are {both} cases that both get wrong. "
        "What is the two-sided p-value of McNemar's exact test?",
        answer=p,
        solution=f"The disagreements split {only_a} to {only_b}. Double the chance of at most {only_b} heads in {n} tosses of a fair coin.",
        mistakes={
            "A split as uneven in the other direction counts too.": p / 2,
            "Shared errors say nothing about which is better, so leave them out.": stats.binomtest(
                both + only_b, 2 * both + n
            ).pvalue,
        },
    )


@question("Reading along the rows", level=2)
def raising_the_threshold(rng: Generator) -> Choice:
    return Choice(
        "You raise a classifier's threshold on a fixed test set, and some cases are still called positive. Which of these cannot fall?",
        right="Specificity",
        wrong={
            "Precision": "It usually rises, but it falls if the cases that you stop flagging were true positives.",
            "Sensitivity": "It can only fall or stay the same.",
            "Accuracy": "It falls if more true positives are lost than false ones.",
        },
        solution="Cases move only from positive calls to negative ones, so the count of true negatives never falls, and its row total is fixed.",
    )
