"""Questions on LDA, QDA and naive Bayes."""

import numpy as np
from numpy.random import Generator

from lecturekit import decision, probability
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("02_bayes_classifier/04_generative_classifiers")


@question("Three normal models", level=1)
def count_the_parameters(rng: Generator) -> Number:
    n, K, model = rng.integers(4, 21), rng.integers(2, 6), str(rng.choice(["LDA", "QDA", "naive Bayes"]))
    entries, shared = n * (n + 1) // 2, K - 1 + K * n
    spread = {"LDA": entries, "QDA": K * entries, "naive Bayes": K * n}
    kept = {
        "LDA": "one shared covariance matrix",
        "QDA": "a covariance matrix for each class",
        "naive Bayes": "a variance for each input in each class",
    }
    return Number(
        f"There are {K} normal classes and {n} inputs. How many free parameters does {model} estimate, counting the priors?",
        answer=shared + spread[model],
        digits=0,
        solution=rf"The priors sum to one, so they count {K - 1}. The means count ${K} \times {n} = {K * n}$. A full covariance matrix is symmetric, and so has "
        rf"${n} \times {n + 1}/2 = {entries}$ free entries. This model has {kept[model]}, which adds {spread[model]}. The total is {shared + spread[model]}.",
        mistakes={
            "The priors sum to one, so one of them is not free.": shared + spread[model] + 1,
            **{
                f"That is the count for {other}, which has {kept[other]}.": shared + spread[other]
                for other in spread
                if other != model
            },
        },
    )


@question("Three normal models", level=2)
def lda_by_hand(rng: Generator) -> Parts:
    sizes, low, gap = (
        10 * rng.choice(np.arange(1, 9), 2, replace=False),
        rng.integers(1, 6),
        rng.integers(2, 5),
    )
    means, variances, priors = (
        np.array([low, low + gap]),
        rng.choice(np.arange(1, 9), 2, replace=False),
        sizes / sizes.sum(),
    )
    pooled, middle = priors @ variances, means.mean()
    shift = pooled / gap * np.log(priors[0] / priors[1])
    return Parts(
        "LDA is fitted by maximum likelihood to one input. Each variance in the table was divided by its class's number of cases."
        + table(
            ["Class", "Cases", "Mean", "Variance"],
            zip(["class 0", "class 1"], sizes, means, variances, strict=True),
        ),
        [
            Number(
                "What is the pooled variance?",
                answer=pooled,
                digits=2,
                solution="Pooling averages every case's squared departure from its own class mean. "
                rf"So weigh each class by its size: $({sizes[0]} \times {variances[0]} + {sizes[1]} \times {variances[1]})/{sizes.sum()} = {pooled:.2f}$.",
                mistakes={"The classes differ in size, so a plain average will not do.": variances.mean()},
            ),
            Number(
                "At what input are the two classes equally probable?",
                answer=middle + shift,
                digits=2,
                solution=rf"The classes are equally probable where the log odds are zero. Their slope is the gap between the means over the pooled variance, $\beta = {gap}/{pooled:.4f} = {gap / pooled:.4f}$. They equal "
                rf"$\ln({sizes[1]}/{sizes[0]}) + \beta(x - {middle:g})$, which is zero at $x = {middle:g} + \ln({sizes[0]}/{sizes[1]})/\beta = {middle + shift:.2f}$.",
                mistakes={
                    "That is the midpoint, which ignores the priors.": middle,
                    "The boundary moves away from the commoner class, and you moved it towards it.": middle
                    - shift,
                },
            ),
        ],
    )


@question("Fitting one class at a time", level=3)
def unequal_spreads(rng: Generator) -> Number:
    wide, gap, x = rng.integers(2, 5), rng.integers(1, 5), rng.integers(-4, 5) / 2
    problem = decision.GaussianMixtureProblem(np.array([0, gap]), [0, 1], np.array([[[1.0]], [[wide**2]]]))
    near, far = x**2 / 2, (x - gap) ** 2 / (2 * wide**2)
    return Number(
        f"Two classes are equally common. In class 0 the input is normal with mean 0 and standard deviation 1. In class 1 "
        f"it has mean {gap} and standard deviation {wide}. What is the posterior probability of class 1 at $x = {x:g}$?",
        answer=problem.posterior([[x]])[0, 1],
        solution=rf"Score each class by the logarithm of its density, leaving out what they share: $g_0 = -x^2/2 = {0 - near:g}$ and $g_1 = -\ln {wide} - (x - {gap})^2/{2 * wide**2} = "
        rf"{-np.log(wide) - far:.4f}$. The difference is the log odds, so the posterior is $1/(1 + e^{{g_0 - g_1}}) = {1 / (1 + wide * np.exp(far - near)):.3f}$.",
        mistakes={
            r"You left out the term $-\tfrac12\ln\det\Sigma$. A wider density is also lower.": 1
            / (1 + np.exp(far - near)),
            "That is the posterior of class 0.": problem.posterior([[x]])[0, 0],
        },
    )


@question("Second reading: Counting words", level=2)
def smoothed_words(rng: Generator) -> Number:
    sizes, prize, meeting = (
        np.array([rng.choice([18, 28, 38]), 8]),
        np.array([rng.integers(1, 5), rng.integers(3, 8)]),
        np.array([rng.integers(6, 14), 0]),
    )
    has, lacks = (prize + 1) / (sizes + 2), (meeting + 1) / (sizes + 2)
    priors, both = sizes / sizes.sum(), has * lacks
    require(prize[0] != prize[1])
    return Number(
        "Naive Bayes records whether each of two words is present. The training mail has these counts."
        + table(
            ["Class", "Messages", "With “prize”", "With “meeting”"],
            zip(["Good", "Spam"], sizes, prize, meeting, strict=True),
        )
        + "The words' chances get one pseudo-count for present and one for absent, and the priors are the plain frequencies. "
        "A new message has both words. What is its posterior probability of spam?",
        answer=probability.bayes(priors, both)[1],
        solution="Each class scores its prior times the two words' smoothed chances. "
        rf"Spam scores $\frac{{8}}{{{sizes.sum()}}} \times \frac{{{prize[1] + 1}}}{{10}} \times \frac{{1}}{{10}} = {priors[1] * both[1]:.6f}$, and good mail "
        rf"$\frac{{{sizes[0]}}}{{{sizes.sum()}}} \times \frac{{{prize[0] + 1}}}{{{sizes[0] + 2}}} \times \frac{{{meeting[0] + 1}}}{{{sizes[0] + 2}}} = {priors[0] * both[0]:.6f}$. "
        f"The first over their sum is {priors[1] * both[1] / (priors @ both):.3f}.",
        mistakes={
            "Without smoothing, one unseen word rules spam out. Add the pseudo-counts.": 0,
            "You left out the priors.": both[1] / both.sum(),
        },
    )


@question("Second reading: Shrinking a covariance", level=2)
def too_few_cases(rng: Generator) -> Choice:
    return Choice(
        "You have 30 cases in each of two classes, and 50 continuous inputs. Which of these can be fitted as it stands, with no shrinkage?",
        right="LDA and naive Bayes, but not QDA",
        wrong={
            "Naive Bayes, but neither LDA nor QDA": "LDA pools both classes, whose departures from their means span up to 58 directions.",
            "LDA, QDA and naive Bayes alike": "One class's departures span only 29 directions, so its own covariance matrix is singular.",
            "LDA, but neither QDA nor naive Bayes": "Naive Bayes needs only each input's variance in each class.",
        },
        solution="A class's matrix has rank 29, short of 50. The pooled one can reach 50, since $29 + 29 = 58$, though it will be "
        "unstable and would gain from shrinkage. Naive Bayes keeps only the diagonals.",
    )


@question("Three normal models", level=3)
def classes_that_differ_in_spread(rng: Generator) -> Parts:
    prior, wide = int(rng.integers(10, 41)) / 100, int(rng.integers(2, 7))
    level, bend = np.log(wide * (1 - prior) / prior), (1 - 1 / wide**2) / 2
    return Parts(
        f"A share {prior} of a workshop's lathes is worn. The error $x$ in a part's length is normal with mean zero. Its standard deviation is 1 "
        f"for a sound lathe, and {wide} for a worn one. A lathe is to be classified from one part, under 0-1 loss.",
        [
            Written(
                r"For a general prior $\pi$ of wear and a standard deviation $s > 1$ when worn, derive the log odds of wear. Where is a lathe called worn, if $\pi < 1/2$?",
                solution=r"The scores are $\ln(1 - \pi) - x^2/2$ for sound and $\ln\pi - \ln s - x^2/(2s^2)$ for worn. Their difference is "
                r"$\ln\frac{\pi}{(1 - \pi)s} + \frac{x^2}{2}(1 - 1/s^2)$. It is negative at zero and grows with $|x|$, so a lathe is called worn in both tails.",
                scheme={
                    r"Writes both scores, with the priors and the term $-\ln s$.": 2,
                    r"Subtracts them to get a constant plus $\frac{x^2}{2}(1 - 1/s^2)$.": 1,
                    "Says that large errors of either sign are called worn.": 1,
                },
            ),
            Number(
                "For this workshop, at what positive $x$ does the decision change?",
                answer=np.sqrt(level / bend),
                digits=2,
                solution=rf"The decision changes where the log odds are zero. Their constant is $\ln({prior}/({1 - prior:g} \times {wide})) = {-level:.4f}$, and $x^2$ has the "
                rf"coefficient $(1 - 1/{wide**2})/2 = {bend:.4f}$. So $x = \sqrt{{{level:.4f}/{bend:.4f}}} = {np.sqrt(level / bend):.2f}$.",
                mistakes={
                    "You left out the priors.": np.sqrt(np.log(wide) / bend),
                    "A wider density is also lower. Keep the logarithm of its standard deviation.": np.sqrt(
                        (level - np.log(wide)) / bend
                    ),
                },
            ),
            Written(
                "What rule would LDA reach with endless data? The workshop will now measure forty such errors on each part, which are roughly independent "
                "for either kind of lathe. It has one part from each of thirty sound lathes and twelve worn ones. Choose among LDA, QDA and naive Bayes, with reasons.",
                solution="LDA gives both classes one variance, and their means are equal, so its slope is zero and it calls every lathe sound. More such inputs do not "
                "change that. QDA can see a difference in spread, but cannot estimate a covariance matrix of forty inputs from twelve cases. Naive Bayes keeps a "
                "variance for each input in each class, which is where the information lies, and its assumption of independence is about right. Choose it.",
                scheme={
                    "Says that LDA has slope zero, and calls every lathe sound.": 2,
                    "Rejects QDA, because there are too few cases for its covariance matrices.": 1,
                    "Chooses naive Bayes, because it keeps each class's own variances with few parameters.": 1,
                },
            ),
        ],
    )
