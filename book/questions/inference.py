"""Questions on tests, intervals and what a coefficient means."""

import numpy as np
from numpy.random import Generator
from scipy import stats

from lecturekit.questions import Choice, Number, Parts, Written, lecture, table

question = lecture("03_regression/03_inference")


@question("Second reading: A mean and a new case", level=2)
def two_intervals(rng: Generator) -> Parts:
    N, fit, s, h = rng.integers(6, 13), rng.integers(20, 60), rng.integers(4, 12), rng.integers(4, 10) / 20
    t = round(stats.t.ppf(0.975, N - 2), 2)
    return Parts(
        f"A straight line is fitted to {N} cases, and estimates the noise's standard deviation as {s}. At a new input it predicts "
        rf"{fit}, and $h(x) = x^\top(X^\top X)^{{-1}}x$ is {h}. For a 95% interval, $t^*$ is {t}.",
        [
            Number(
                "What is the upper end of the interval for the mean output at that input?",
                answer=fit + t * s * np.sqrt(h),
                digits=1,
                solution=rf"The mean is uncertain only because the line is, and the fit has the standard error $s\sqrt{{h}} = {s}\sqrt{{{h}}} = {s * np.sqrt(h):.3f}$. "
                rf"The upper end is ${fit} + {t} \times {s * np.sqrt(h):.3f} = {fit + t * s * np.sqrt(h):.1f}$.",
                mistakes={
                    "That is for a new case. A mean has no noise of its own.": fit + t * s * np.sqrt(1 + h),
                    "Take the square root of $h$.": fit + t * s * h,
                },
            ),
            Number(
                "What is the upper end of the prediction interval for a new case there?",
                answer=fit + t * s * np.sqrt(1 + h),
                digits=1,
                solution=rf"The new case's noise adds its variance to that of the fit, so the standard error is ${s}\sqrt{{1 + {h}}} = {s * np.sqrt(1 + h):.3f}$. "
                rf"The upper end is ${fit} + {t} \times {s * np.sqrt(1 + h):.3f} = {fit + t * s * np.sqrt(1 + h):.1f}$.",
                mistakes={
                    "You left out the uncertainty of the line.": fit + t * s,
                    "Variances add, and standard deviations do not.": fit + t * s * (1 + np.sqrt(h)),
                },
            ),
        ],
    )


@question("Second reading: Testing several coefficients", level=2)
def an_f_statistic(rng: Generator) -> Number:
    N, n, regions, larger, fall = (
        rng.integers(20, 45),
        rng.integers(1, 4),
        rng.integers(3, 6),
        10 * rng.integers(8, 20),
        5 * rng.integers(6, 20),
    )
    extra, spare = regions - 1, N - n - regions
    return Number(
        f"A linear model with {n + 1} coefficients, counting the intercept, has an RSS of {larger + fall} on {N} cases. Adding the region, a category "
        f"with {regions} values, lowers the RSS to {larger}. What is the F statistic for the region?",
        answer=fall / extra / (larger / spare),
        digits=2,
        solution=f"F compares the fall in RSS for each added coefficient with the larger model's noise variance. The region adds {extra} indicators, which leaves "
        f"${N} - {n + regions} = {spare}$ residual degrees of freedom. The RSS falls by {fall}, so $F = ({fall}/{extra})/({larger}/{spare}) = {fall / extra / (larger / spare):.2f}$.",
        mistakes={
            "One region is the baseline, and has no coefficient.": fall / regions / (larger / (spare - 1)),
            "Divide the fall by the number of added coefficients.": fall / (larger / spare),
            "The noise is estimated from the larger model.": fall / extra / ((larger + fall) / (N - n - 1)),
        },
    )


@question("Second reading: Testing several coefficients", level=1)
def read_an_interaction(rng: Generator) -> Number:
    coef, x = (
        np.array([rng.integers(20, 60), rng.integers(2, 8), rng.integers(5, 20), -rng.integers(1, 4)]),
        rng.integers(3, 12),
    )
    return Number(
        "A model of daily sales has the temperature, an indicator of the weekend, and their product."
        + table(
            ["Term", "Coefficient"],
            zip(["Intercept", "Temperature", "Weekend", "Weekend × temperature"], coef, strict=True),
        )
        + f"At a temperature of {x}, what are the predicted sales at the weekend minus those on a weekday?",
        answer=coef[2] + coef[3] * x,
        digits=0,
        solution="The two predictions share the intercept and the temperature's own term, so only the terms with the indicator differ. "
        rf"The gap is ${coef[2]} - {-coef[3]} \times {x} = {coef[2] + coef[3] * x}$.",
        mistakes={
            "That is the gap at a temperature of zero.": coef[2],
            "The interaction's coefficient multiplies the temperature.": coef[2] + coef[3],
        },
    )


@question("Second reading: Collinearity", level=2)
def inflated_by_collinearity(rng: Generator) -> Number:
    error, r2 = rng.integers(2, 20) / 10, rng.integers(10, 20) / 20
    return Number(
        f"A slope's standard error would be {error} if its input were uncorrelated with the others. In fact, regressing that input on the "
        f"others gives an R squared of {r2}. With the same noise and the same spread of the input, what is the standard error?",
        answer=error / np.sqrt(1 - r2),
        digits=2,
        solution="Only the part of an input that the others cannot predict informs its slope. "
        rf"So the variance is inflated by $1/(1 - {r2})$, and the standard error becomes ${error}/\sqrt{{{1 - r2:g}}} = {error / np.sqrt(1 - r2):.2f}$.",
        mistakes={
            "That factor applies to the variance. Take its root.": error / (1 - r2),
            "The figure given is already a square.": error / np.sqrt(1 - r2**2),
        },
    )


@question("Testing one coefficient", level=2)
def a_large_p_value(rng: Generator) -> Choice:
    return Choice(
        "A small randomised trial estimates that a drug lowers blood pressure by 8 units. The 95% interval is from −2 to 18, and the p-value is 0.11. "
        "Which conclusion is justified?",
        right="No effect and a large effect are both compatible with the data",
        wrong={
            "The drug may have some effect, but it is too small to be worth having": "The interval also allows an effect of 18. Absence of evidence is not a zero.",
            "The probability that the drug has no effect is 0.11": "A p-value is a probability of data given no effect, and not the reverse.",
            "The drug lowers the pressure of about 89 patients in every 100": "A p-value says nothing about individual patients.",
        },
        solution="A large p-value means only that zero is not ruled out. The interval shows what else is not.",
    )


@question("When the noise is uneven", level=3)
def a_funnel(rng: Generator) -> Choice:
    return Choice(
        "A straight line is the right model for the mean, and the cases are independent, but the residuals form a funnel. What survives as the sample grows?",
        right="The slope's unbiasedness",
        wrong={
            "The usual interval's coverage": "It uses one noise variance for all the cases, and more data do not cure that.",
            "The least variance among linear unbiased estimates": "Gauss-Markov needs constant variance. Weighting the quiet cases would do better.",
            "The prediction interval's coverage at each input": "It is too wide where the noise is small, and too narrow where it is large.",
        },
        solution="Unbiasedness needs only noise of mean zero. The other three rest on constant variance.",
    )


@question("When the noise is uneven", level=2)
def a_bent_quantile_plot(rng: Generator) -> Choice:
    return Choice(
        "A line is fitted to 2,000 independent cases. The residuals form a level band of constant width, but their normal quantile plot "
        "curves sharply upwards. Which result deserves the least trust?",
        right="The usual interval for one new case",
        wrong={
            "The estimate of the slope": "It is unbiased whatever the shape of the noise.",
            "The usual interval for the slope": "A weighted sum of so many outputs is nearly normal, even if each is skewed.",
            "The estimate of the noise variance": "It needs constant variance, and not a normal shape.",
        },
        solution="The noise is skewed. Averaging hides that from the coefficients, but a single new case has only its own noise.",
    )


@question("A coefficient is not a cause", level=2)
def a_course_and_its_marks(rng: Generator) -> Parts:
    N, base, gap = int(rng.integers(14, 25)), int(rng.integers(48, 60)), int(rng.integers(9, 15))
    error, left, later = (
        int(rng.integers(22, 36)) / 10,
        int(rng.integers(10, 25)) / 10,
        int(rng.integers(20, 30)) / 10,
    )
    t = round(stats.t.ppf(0.975, N - 2), 2)
    return Parts(
        f"Of {N} students, some chose to attend a revision course. Their exam marks are regressed on an intercept, which comes out as {base}, and an indicator of "
        f"attending. The indicator has coefficient {gap} and standard error {error}. For a 95% interval, $t^*$ is {t}.",
        [
            Number(
                "What is the lower end of the 95% interval for the indicator's coefficient?",
                answer=gap - t * error,
                digits=2,
                solution="The noise variance was estimated, so the interval reaches $t^*$ standard errors to each side. "
                rf"Its lower end is ${gap} - {t} \times {error} = {gap - t * error:.2f}$.",
                mistakes={
                    "That uses the normal's 1.96, which ignores that the noise was estimated.": gap
                    - 1.96 * error,
                    "That goes only one standard error.": gap - error,
                },
            ),
            Written(
                "Use the normal equations to show that the coefficient of a lone indicator is the difference between the two groups' mean outputs. "
                "What was the mean mark of those who attended?",
                solution="The residuals are perpendicular to the indicator, so they sum to zero among those who attended. They are perpendicular to the ones too, so "
                "they also sum to zero among the others. Each group's fitted value is therefore its mean. Those values are $b_0 + b_1$ and $b_0$, so $b_1$ is the "
                f"difference. Those who attended averaged ${base} + {gap} = {base + gap}$.",
                scheme={
                    "Shows that the residuals sum to zero within each group.": 2,
                    "Concludes that the fitted values are the groups' means, whose difference is the coefficient.": 1,
                    f"Gives {base + gap}.": 1,
                },
            ),
            Written(
                f"When last year's mark is added as an input, the indicator's coefficient becomes {left}, with standard error {later}. The tutor says that the first fit proves "
                "that the course works. The dean says that the second proves that it does nothing. Answer each, and say how to settle the matter.",
                solution="The students chose for themselves. The fall in the coefficient shows that those who attended were already stronger, so the first fit mixes the "
                f"course with a confounder. The second has an interval of roughly ${left - 2 * later:.0f}$ to ${left + 2 * later:.0f}$, which allows both no effect and a useful one, and other "
                "confounders may remain. Assign places on the course at random, to enough students to make the interval narrow.",
                scheme={
                    "Answers the tutor: earlier ability is a confounder, since the students chose.": 1,
                    "Answers the dean: the interval holds useful effects as well as zero.": 2,
                    "Proposes assigning the course at random.": 1,
                },
            ),
        ],
    )
