"""Questions on the confusion matrix and its rates."""

from numpy.random import Generator
from scipy import stats

from lecturekit import evaluation
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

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
                solution=f"Sensitivity is given the truth, so read along the row of faulty welds. Of those {c.tp + c.fn:g}, it finds {c.tp:g}, a share of {c.sensitivity:.3f}.",
                mistakes={
                    "That reads down a column, and is the PPV.": c.ppv,
                    "That is the miss rate.": c.fnr,
                },
            ),
            Number(
                "What share of the welds that it calls faulty really are?",
                answer=c.ppv,
                solution=f"This is the PPV, which is given the call, so read down the column of positive calls. Of those {c.tp + c.fp:g}, the faulty ones number {c.tp:g}, a share of {c.ppv:.3f}.",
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
                solution=f"It gives each class an equal say. The false positive rate is ${c.fp:g}/{c.fp + c.tn:g} = {c.fpr:.4f}$, and the miss rate is ${c.fn:g}/{c.fn + c.tp:g} = {c.fnr:.4f}$. Their mean is {c.balanced_error_rate:.3f}.",
                mistakes={
                    "That is the error rate, in which the larger class has more say.": c.error_rate,
                    "Halve the sum of the two rates.": c.fpr + c.fnr,
                },
            ),
            Number(
                "What is its $F_1$ score?",
                answer=c.f1,
                solution=r"$F_1$ is the harmonic mean of precision and recall. In counts that is $2\,\mathrm{TP}/(2\,\mathrm{TP} + \mathrm{FP} + \mathrm{FN})$, "
                f"or ${2 * c.tp:g}/({2 * c.tp:g} + {c.fp:g} + {c.fn:g}) = {c.f1:.3f}$.",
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
        solution=f"The row rates carry over, and the study's prevalence does not. Of ten thousand patients, {100 * percent} are ill and give {clinic.tp:g} true positives, while the rest give {clinic.fp:g} false ones. "
        f"So the PPV is ${clinic.tp:g}/{clinic.tp + clinic.fp:g} = {clinic.ppv:.3f}$.",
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
        solution=rf"Only the $M = {positives}$ positives count. With $\hat r = 1$, the ends solve $(1 - r)^2 = z^2 r(1 - r)/M$. "
        f"The lower root is $M/(M + z^2) = {positives}/{positives + 1.96**2:.4f} = {positives / (positives + 1.96**2):.3f}$.",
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
        solution=f"Without the {both} shared errors, the disagreements split {only_a} to {only_b}. If the error rates are equal, each is the toss of a fair coin. "
        f"At most {only_b} heads in {n} tosses has probability ${round(p / 2 * 2**n)}/{2**n}$, and doubling it for the other direction gives {p:.3f}.",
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
        solution="Follow the cases that change. A higher threshold moves cases only from positive calls to negative ones, so the count of true negatives never falls. The number of real negatives is fixed, so their ratio cannot fall either.",
    )


@question("Reading down the columns", level=3)
def prevalence_from_a_survey(rng: Generator) -> Parts:
    hits, passes, excess = rng.integers([70, 90, 2], [91, 98, 9])
    alarms = 100 - passes
    flagged, prevalence = alarms + excess, excess / (hits - alarms)
    return Parts(
        f"A test has a sensitivity of {hits}% and a specificity of {passes}%. In a large random survey, {flagged}% of the people test positive.",
        [
            Number(
                "Estimate the prevalence, as a proportion.",
                answer=prevalence,
                solution=rf"The positive calls are true ones and false ones, so ${flagged / 100:g} = {hits / 100:g}\pi_1 + {alarms / 100:g}(1 - \pi_1)$. "
                rf"Solving gives $\pi_1 = {excess / 100:g}/{(hits - alarms) / 100:g} = {prevalence:.3f}$.",
                mistakes={
                    "That is the share who test positive, false alarms included.": flagged / 100,
                    "The test also misses some of the ill.": excess / 100,
                },
            ),
            Written(
                "Derive the prevalence in terms of TPR, FPR and the share $c$ who test positive. For which tests does the formula fail, and why must any method fail for them?",
                solution=r"By total probability, $c = \pi_1\mathrm{TPR} + (1 - \pi_1)\mathrm{FPR}$, so $\pi_1 = (c - \mathrm{FPR})/(\mathrm{TPR} - \mathrm{FPR})$. It fails when "
                "the two rates are equal. Both classes then test positive equally often, so $c$ is the same at every prevalence.",
                scheme={
                    "Writes $c$ by the law of total probability, and solves for the prevalence.": 2,
                    "Says that it fails when TPR equals FPR, since the result is then independent of the class.": 2,
                },
            ),
            Written(
                "The two rates came from a study of fifty ill and fifty healthy people. You can add five hundred people of one kind to that study. "
                "Which kind would do more for your estimate of the prevalence, and why?",
                solution="The healthy. The disease is rare, so the estimate rests on the small difference between $c$ and the FPR. An error in the FPR moves $c$'s "
                r"predicted value by $1 - \pi_1$ times as much, and an error in the TPR by only $\pi_1$ times. Fifty healthy people leave the FPR uncertain by several "
                "points, which is comparable with that difference, and only healthy people measure it.",
                scheme={
                    "Chooses the healthy, since only they measure the FPR.": 1,
                    "Explains that with a rare disease the estimate is far more sensitive to the FPR than to the TPR.": 2,
                },
            ),
        ],
    )
