"""Questions on the Bayes risk, costs and doubt."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator

from lecturekit import decision, plots
from lecturekit.questions import Choice, Drawing, Number, Parts, Written, lecture, require, table

question = lecture("02_bayes_classifier/02_bayes_risk_and_doubt")


@question("From densities to a posterior", level=1)
def posterior_from_densities(rng: Generator) -> Number:
    prior = rng.integers(1, 9) / 20
    sound, worn = rng.choice(np.arange(4, 40), 2, replace=False) / 100
    weighted = np.array([(1 - prior) * sound, prior * worn])
    return Number(
        f"A share {prior} of a mill's bearings is worn. At one bearing's level of vibration, the density is "
        f"{sound} for sound bearings and {worn} for worn ones. What is the probability that it is worn?",
        answer=weighted[1] / weighted.sum(),
        solution=rf"Bayes' theorem weighs each density by its prior: ${1 - prior:g} \times {sound} = {weighted[0]:g}$ for sound and "
        rf"${prior} \times {worn} = {weighted[1]:g}$ for worn. The posterior is the second's share of their "
        f"sum, ${weighted[1]:g}/{weighted.sum():g} = {weighted[1] / weighted.sum():.3f}$.",
        mistakes={
            "You compared the densities and left out the priors.": worn / (sound + worn),
            "That is prior times density. Divide it by the sum over both classes.": weighted[1],
            "That is the probability that the bearing is sound.": weighted[0] / weighted.sum(),
        },
    )


@question("Error as an area", level=2)
def overlap_of_a_drawing(rng: Generator) -> Number:
    falling, rising = np.sort(rng.integers(0, 6, (2, 4)))
    heights = np.array([falling[::-1], rising]) * 0.05
    require(np.isclose(heights.sum(), 1) and falling.sum() != rising.sum())

    def draw() -> Axes:
        ax = plots.axes(size=(4.6, 2.8), xlabel="x", ylabel="prior × density", yticks=np.arange(7) * 0.05)
        for k, line in enumerate(["-", "--"]):
            ax.plot(
                np.repeat(range(5), 2)[1:-1],
                np.repeat(heights[k], 2),
                line,
                color=plots.colors.CLASSES[k],
                label=f"class {k}",
            )
        ax.set(xticks=range(5), ylim=(-0.01, 0.3))
        ax.grid()
        return plots.legend(ax)

    lower, listed = heights.min(axis=0), [", ".join(f"{height:g}" for height in row) for row in heights]
    return Number(
        "The figure shows prior times density for two classes. What is the Bayes error?",
        drawing=Drawing(
            draw, f"Over four steps of width one, class 0 has heights {listed[0]}; class 1 has {listed[1]}."
        ),
        answer=lower.sum(),
        solution="At each input the best rule picks the higher curve and loses the lower. The steps have width 1, "
        f"so the area under the lower curve is ${' + '.join(f'{height:g}' for height in lower)} = {lower.sum():g}$.",
        mistakes={
            "That is the area under the higher curve, the chance of being right.": 1 - lower.sum(),
            "That is the error of always naming the commoner class, without looking at the input.": heights.sum(
                axis=1
            ).min(),
        },
    )


@question("When the prior changes", level=2)
def new_prior(rng: Generator) -> Number:
    trained, forecast, actual = rng.integers(4, 9) / 20, rng.integers(12, 20) / 20, rng.integers(2, 11) / 100
    kept = forecast * actual / trained, (1 - forecast) * (1 - actual) / (1 - trained)
    return Number(
        f"A fraud detector was trained on a sample in which a share {trained} of the claims was fraudulent. It gives "
        f"a new claim a probability of fraud of {forecast}. Among real claims the share is {actual}, and each class "
        "looks as it did in training. What should the probability be?",
        answer=decision.shift_prior([1 - forecast, forecast], [1 - trained, trained], [1 - actual, actual])[
            1
        ],
        solution=rf"Multiply each class's probability by its new prior over its old one: ${forecast} \times {actual}/"
        rf"{trained} = {kept[0]:.5f}$ for fraud, and ${1 - forecast:g} \times {1 - actual:g}/{1 - trained:g} = "
        rf"{kept[1]:.5f}$ for honest. Rescaling gives ${kept[0]:.5f}/{sum(kept):.5f} = {kept[0] / sum(kept):.3f}$.",
        mistakes={
            "You reweighted the fraud class, but did not rescale the two classes to sum to one.": kept[0],
            "You multiplied by the new prior without dividing out the old one.": (
                forecast * actual / (forecast * actual + (1 - forecast) * (1 - actual))
            ),
        },
    )


@question("Second reading: Error against coverage", level=2)
def rival_laboratories(rng: Generator) -> Choice:
    return Choice(
        "Two laboratories test the same kind of patient with the same marker, and both may answer “inconclusive”. "
        "Among the cases that they decide, A is wrong less often than B. What else must you know to tell which has "
        "the lower risk, if every mistake costs 1?",
        right="How often each says “inconclusive”, and what that costs",
        wrong={
            "Nothing, since A makes fewer mistakes on the same patients": (
                "They do not decide the same patients. A may have set the hard ones aside, at a cost."
            ),
            "The prior probability of the disease among their patients": (
                "It is the same for both, and is already reflected in the error rates."
            ),
            "How each one's mistakes divide into misses and false alarms": "Here both kinds of mistake cost the same.",
        },
        solution="With coverage $c$, error rate $e$ among the decided cases and cost of doubt $d$, the risk is "
        "$ce + (1 - c)d$. A lower $e$ can always be bought with a lower $c$.",
    )


@question("The option of doubt", level=3)
def inspect_or_decide(rng: Generator) -> Parts:
    miss, doubt, q = (
        rng.integers(3, 10),
        rng.integers(5, 15) / 20,
        rng.choice([10, 20, 30, 35, 40, 42, 44, 45, 46, 48]) / 100,
    )
    loss = decision.with_doubt(np.array([[0, 1], [miss, 0]]), doubt)
    risks, names = decision.conditional_risk([1 - q, q], loss), ["Ship it", "Scrap it", "Inspect it"]
    best = int(decision.bayes_decision([1 - q, q], loss))
    require(np.diff(np.sort(risks))[0] > 0.02)
    return Parts(
        "A factory may ship a casting, scrap it, or inspect it. The losses are:"
        + table(["Truth", "Ship", "Scrap", "Inspect"], [["Sound", *loss[0]], ["Cracked", *loss[1]]]),
        [
            Choice(
                f"A casting is cracked with probability {q}. What is the Bayes decision?",
                right=names[best],
                # The likelier class, and Chow's rule for 0-1 loss.
                naive=[names[0], names[2 if q >= doubt else 0]],
                wrong={
                    names[j]: f"Its conditional risk is {risks[j]:g}, which is not the least."
                    for j in range(3)
                    if j != best
                },
                solution=rf"Shipping risks ${miss} \times {q} = {risks[0]:g}$, scrapping risks $1 - {q} = {risks[1]:g}$, "
                f"and inspecting costs {doubt}. Take the least.",
            ),
            Number(
                "Above what probability of a crack is inspecting better than shipping?",
                answer=doubt / miss,
                solution=f"Inspecting costs {doubt} whatever the truth, while shipping risks ${miss}q$. Shipping becomes the dearer at $q = {doubt}/{miss} = {doubt / miss:.3f}$.",
                mistakes={
                    "That is Chow's rule for 0-1 loss. Here a shipped crack costs more than 1.": doubt,
                    "That is where scrapping overtakes shipping.": 1 / (1 + miss),
                },
            ),
            Number(
                "If inspection became dearer, from what cost on would it never be better than both other decisions?",
                answer=miss * decision.cost_threshold(loss[:, :2]),
                solution=f"Inspection must beat the better of shipping and scrapping somewhere. That is at its worst where ${miss}q = 1 - q$, so at "
                f"$q = 1/{miss + 1}$. The risk there is ${miss}/{miss + 1} = {miss / (miss + 1):.3f}$, and an inspection that costs as much never wins.",
                mistakes={
                    "One half is the answer for two classes under 0-1 loss.": 0.5,
                    "That is the probability at which the other two tie. The question asks for their risk there.": 1
                    / (1 + miss),
                },
            ),
        ],
    )


@question("Error as an area", level=3)
def two_sloping_densities(rng: Generator) -> Parts:
    prior, miss = int(rng.integers(10, 41)) / 100, int(rng.integers(3, 10))
    cut = (1 - prior) / (1 - prior + miss * prior)
    return Parts(
        f"A share {prior} of a factory's tiles is cracked. A scanner gives each tile a score $x$ between 0 and 1. The score has density $2x$ for "
        "cracked tiles, and $2(1 - x)$ for sound ones.",
        [
            Number(
                f"Passing a cracked tile costs {miss}, and rejecting a sound one costs 1. Above what score should a tile be rejected?",
                answer=cut,
                solution="Weigh each density by its prior, and by the cost of mistaking that class. Rejecting is cheaper when "
                rf"${miss} \times {prior} \times 2x > {1 - prior:g} \times 2(1 - x)$. Collecting the terms in $x$ gives "
                f"$x > {1 - prior:g}/{1 - prior + miss * prior:g} = {cut:.3f}$.",
                mistakes={
                    "That ignores the costs.": 1 - prior,
                    "That is the threshold for the posterior. Turn it into a score.": 1 / (1 + miss),
                },
            ),
            Written(
                r"Now take 0-1 loss, and a general share $\pi$ of cracked tiles. Find the best threshold, and show that the Bayes error is $\pi(1 - \pi)$.",
                solution=r"The weighted densities $2\pi x$ and $2(1 - \pi)(1 - x)$ cross at $\theta = 1 - \pi$. Misses have probability "
                r"$\int_0^\theta 2\pi x\,dx = \pi(1 - \pi)^2$, and false alarms $\int_\theta^1 2(1 - \pi)(1 - x)\,dx = (1 - \pi)\pi^2$. These add up to $\pi(1 - \pi)$.",
                scheme={
                    r"Equates the weighted densities to get the threshold $1 - \pi$.": 1,
                    "Writes the error as the area under the lower weighted density.": 1,
                    r"Evaluates that area, by integrals or as a triangle, to get $\pi(1 - \pi)$.": 2,
                },
            ),
            Written(
                "In another factory one tile in a hundred is cracked. It uses the same scanner with the threshold of fewest errors, is wrong on just "
                "under 1% of its tiles, and calls the scanner excellent. Assess this, using the share of cracked tiles that it catches.",
                solution=r"The error is $0.01 \times 0.99 = 0.0099$, and passing every tile unseen would give 0.01. The threshold is 0.99, which a cracked "
                "tile exceeds with probability $1 - 0.99^2$, or about 2%. The low error comes from the prior, and owes almost nothing to the scanner.",
                scheme={
                    "Compares the error with the 1% of passing every tile, and rejects the claim.": 1,
                    "Finds that only about 2% of the cracked tiles are caught.": 2,
                },
            ),
        ],
    )
