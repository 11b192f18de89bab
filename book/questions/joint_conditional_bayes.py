"""Questions on joint tables, Bayes' theorem and pooling."""

import numpy as np
from numpy.random import Generator

from lecturekit import probability
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("01_probability/02_joint_conditional_bayes")


@question("One table holds everything", level=1)
def read_a_conditional(rng: Generator) -> Number:
    counts, ways = rng.integers(5, 60, (3, 2)), ["bus", "bicycle", "train"]
    row = rng.integers(3)
    journeys = probability.JointTable.from_counts(counts, {"way": ways, "arrival": ["on time", "late"]})
    return Number(
        "A commuter has counted her journeys."
        + table(
            ["Went by", "On time", "Late"], [[way, *pair] for way, pair in zip(ways, counts, strict=True)]
        )
        + f"On one of these journeys, picked at random, she was late. What is the probability that she went by {ways[row]}?",
        answer=journeys.given(arrival="late").probability(way=ways[row]),
        solution=f"To condition on being late, keep only the late journeys, which number ${' + '.join(map(str, counts[:, 1]))} = {counts[:, 1].sum()}$. "
        f"Of those, {counts[row, 1]} were by {ways[row]}, so the probability is ${counts[row, 1]}/{counts[:, 1].sum()} = {counts[row, 1] / counts[:, 1].sum():.3f}$.",
        mistakes={
            "That is the reverse: the probability of being late, given the way.": counts[row, 1]
            / counts[row].sum(),
            "That is the joint probability. Divide by the probability of being late.": counts[row, 1]
            / counts.sum(),
        },
    )


@question("The base rate", level=2)
def an_alarm(rng: Generator) -> Parts:
    prior, hit, false = rng.integers(1, 9) / 100, rng.integers(15, 20) / 20, rng.integers(4, 16) / 100
    flagged, odds, ratio = prior * hit + (1 - prior) * false, prior / (1 - prior), hit / false
    once = probability.bayes([1 - prior, prior], [false, hit])
    return Parts(
        f"A share {prior} of welds is faulty. A scan flags a faulty weld with probability {hit}, and a sound one "
        f"with probability {false}.",
        [
            Number(
                "What is the probability that a weld is flagged?",
                answer=flagged,
                solution="A flagged weld is either faulty or sound. By the law of total probability, weigh each kind's chance of a flag by its share: "
                rf"${prior} \times {hit} + {1 - prior:g} \times {false} = {flagged:g}$.",
                mistakes={
                    "Weigh each group's chance by the size of the group.": (hit + false) / 2,
                    "Sound welds are flagged too.": prior * hit,
                },
            ),
            Number(
                "A weld is flagged. What is the probability that it is faulty?",
                answer=once[1],
                solution=rf"Faulty and flagged has probability ${prior} \times {hit} = {prior * hit:g}$, out of "
                rf"${prior * hit:g} + {1 - prior:g} \times {false} = {flagged:g}$ for all the flagged."
                f" By Bayes' theorem the posterior is their ratio, ${prior * hit:g}/{flagged:g} = {once[1]:.3f}$.",
                mistakes={
                    "That is the probability of a flag given a fault, the reverse of what was asked.": hit,
                    "Those are the posterior odds. Turn them into a probability.": odds * ratio,
                },
            ),
            Number(
                "A weld is flagged by two scans that are conditionally independent given its state. What is the "
                "probability that it is faulty?",
                answer=probability.bayes(once, [false, hit])[1],
                solution=rf"Each flag multiplies the odds by ${hit}/{false}$. They become $({prior}/{1 - prior:g}) \times "
                rf"({hit}/{false})^2 = {odds * ratio**2:.4f}$, and the probability is the odds over one plus the odds."
                f" That is ${odds * ratio**2:.4f}/{1 + odds * ratio**2:.4f} = {odds * ratio**2 / (1 + odds * ratio**2):.3f}$.",
                mistakes={
                    "Likelihood ratios multiply. You added them.": 2 * ratio * odds / (1 + 2 * ratio * odds),
                    "That uses only one of the flags.": once[1],
                },
            ),
        ],
    )


@question("Reversing the condition", level=2)
def three_suppliers(rng: Generator) -> Number:
    shares = rng.permutation([[0.5, 0.3, 0.2], [0.6, 0.3, 0.1], [0.7, 0.2, 0.1]][rng.integers(3)])
    rates = rng.choice(np.arange(1, 13), 3, replace=False) / 100
    products = shares * rates
    return Number(
        "A shop buys its bulbs from three suppliers."
        + table(
            ["Supplier", "Share of the bulbs", "Chance of failing"], zip("ABC", shares, rates, strict=True)
        )
        + "A bulb fails. What is the probability that it came from A?",
        answer=probability.bayes(shares, rates)[0],
        solution=f"By Bayes' theorem, multiply each supplier's share by its chance of failing, which gives {products[0]:g}, {products[1]:g} and {products[2]:g}. "
        f"Their sum, {products.sum():g}, is the chance of a failure. A's part of it is ${products[0]:g}/{products.sum():g} = {products[0] / products.sum():.3f}$.",
        mistakes={
            "You left out the suppliers' shares, which are the priors.": rates[0] / rates.sum(),
            "That is the joint probability. Divide by the probability of a failure.": products[0],
        },
    )


@question("Second reading: Simpson's paradox", level=3)
def a_fair_mix(rng: Generator) -> Number:
    easy, hard = 10 * rng.integers(2, 6), 10 * rng.integers(10, 20)
    rival_easy, rival_hard = 10 * rng.integers(12, 20), 10 * rng.integers(2, 6)
    rates = np.array([rng.integers(8, 10), rng.integers(4, 7)]) / 10
    own, rival = np.array([easy, hard]), np.array([rival_easy, rival_hard])
    won, rival_won = np.round(own * rates), np.round(rival * (rates - 0.1))
    require(won.sum() / own.sum() < rival_won.sum() / rival.sum())
    return Number(
        "Two lawyers have these records."
        + table(
            ["Lawyer", "Easy cases", "Won", "Hard cases", "Won"],
            [
                ["Ames", easy, won[0], hard, won[1]],
                ["Boyd", rival_easy, rival_won[0], rival_hard, rival_won[1]],
            ],
        )
        + "What share would Ames win if she kept her rate on each kind of case, but had Boyd's mix of cases?",
        answer=rates @ rival / rival.sum(),
        solution=f"An overall rate is an average of the groups' rates, weighted by the mix. Her rates are {rates[0]} and {rates[1]}. "
        rf"With Boyd's weights they give $({rates[0]} \times {rival_easy} + {rates[1]} \times {rival_hard})/{rival.sum()} = {rates @ rival / rival.sum():.3f}$. "
        f"That beats Boyd's {rival_won.sum() / rival.sum():.3f}, although her own overall rate is only {won.sum() / own.sum():.3f}.",
        mistakes={
            "That is her rate with her own mix of cases.": won.sum() / own.sum(),
            "You gave the two kinds equal weight. Use Boyd's shares.": rates.mean(),
        },
    )


@question("Two pieces of evidence", level=2)
def two_alarms(rng: Generator) -> Choice:
    return Choice(
        "Two noisy smoke alarms in one kitchen are conditionally independent given whether there is a fire. Each "
        "is likelier to ring if there is one. You do not know whether there is, and you hear the first ring. What "
        "happens to the probability that the second rings?",
        right="It rises, since a fire has become more probable",
        wrong={
            "It stays the same, since the alarms are independent": "They are independent only once the state of the kitchen is known.",
            "It falls, since the first has explained the smoke": "Both alarms are effects of the fire, and do not compete to explain it.",
            "It becomes one, since they share a cause": "Both are noisy, and the first may be a false alarm.",
        },
        solution="The second's chance is an average over fire and no fire. The first alarm moves weight to fire, where that chance is higher.",
    )


@question("The base rate", level=2)
def a_matching_fingerprint(rng: Generator) -> Parts:
    others, rarity = 100 * int(rng.integers(12, 60)), int(rng.choice([200, 250, 400, 500, 1000]))
    expected = others / rarity
    return Parts(
        f"A burglar has left part of a fingerprint on an island. Besides the burglar, {others} people live there. The burglar is certain to match "
        f"the print, and anyone else matches with a chance of one in {rarity}. The police test one islander, chosen at random, and he matches.",
        [
            Number(
                "What is the probability that he is the burglar?",
                answer=1 / (1 + expected),
                solution=f"The prior odds are $1/{others}$, and a match has the likelihood ratio {rarity}. The posterior odds are their product, "
                f"so the probability is ${rarity}/({rarity} + {others}) = {1 / (1 + expected):.3f}$.",
                mistakes={
                    "That is the chance that an innocent person does not match. It leaves out the prior.": 1
                    - 1 / rarity,
                    "Those are the odds. Turn them into a probability.": 1 / expected,
                },
            ),
            Written(
                "Starting from Bayes' theorem, show that the posterior odds are the prior odds times the likelihood ratio. With $N$ innocent "
                "islanders, how small must their chance $f$ of matching be for a match to give odds of guilt of at least 99 to 1?",
                solution=r"Write $G$ for guilt, $I$ for innocence and $M$ for a match. Then $P(G \mid M) = P(M \mid G)P(G)/P(M)$, and likewise for $I$. "
                r"Dividing one by the other cancels $P(M)$, and leaves $P(M \mid G)/P(M \mid I)$ times $P(G)/P(I)$. "
                r"Here that is $1/(fN)$, so we need $f \le 1/(99N)$.",
                scheme={
                    "Writes Bayes' theorem for guilt and for innocence, and divides to cancel the chance of a match.": 2,
                    r"Finds the odds $1/(fN)$, and so $f \le 1/(99N)$.": 2,
                },
            ),
            Written(
                f"The prosecutor says that the chance of his innocence is one in {rarity}. She adds that a second laboratory has confirmed that his finger "
                f"matches the same print, which multiplies the odds of guilt by {rarity} again. Answer both claims.",
                solution="She has given the chance of a match given innocence as if it were the chance of innocence given a match. About "
                f"{expected:g} innocent islanders are expected to match, against one burglar. Her second claim needs the results to be independent "
                "given his innocence. But an innocent man whose finger resembles the print will match it every time, so the second result adds next to nothing.",
                scheme={
                    "Says that she has reversed the conditional, and so ignored the many innocent islanders.": 2,
                    "Says that likelihood ratios multiply only for conditionally independent evidence.": 1,
                    "Explains that an innocent match would simply be repeated.": 1,
                },
            ),
        ],
    )
