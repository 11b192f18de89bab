"""Questions on losses and the Bayes classifier."""

import numpy as np
from numpy.random import Generator

from lecturekit import decision, probability
from lecturekit.questions import Choice, Number, Parts, Written, lecture, require, table

question = lecture("02_bayes_classifier/01_loss_and_decisions")


@question("Second reading: Labels that the inputs do not settle", level=2)
def entropy_left(rng: Generator) -> Number:
    share, (low, high) = rng.integers(2, 9) / 10, (rng.integers(1, 4) / 20, rng.integers(8, 15) / 20)
    shares, q = np.array([1 - share, share]), np.array([low, high])
    bits, overall = np.asarray(probability.entropy(np.column_stack([1 - q, q]))), shares @ q
    return Number(
        "A flight's chance of delay depends on the sky."
        + table(["Sky", "Probability", "Chance of delay"], zip(["Clear", "Stormy"], shares, q, strict=True))
        + "On average, how many bits of entropy are left in whether it is delayed, once the sky is known?",
        answer=shares @ bits,
        solution=r"Find the entropy under each sky, and then average. The formula $-q\log_2 q - (1 - q)\log_2(1 - q)$ "
        f"gives {bits[0]:.4f} under a clear sky and {bits[1]:.4f} under a stormy one. "
        rf"The average is ${shares[0]:g} \times {bits[0]:.4f} + {share} \times {bits[1]:.4f} = {shares @ bits:.3f}$.",
        mistakes={
            "That is the entropy before the sky is known.": probability.entropy([1 - overall, overall]),
            "Bits need logarithms to base 2. You used natural ones.": shares @ bits * np.log(2),
        },
    )


@question("The Bayes classifier", level=1)
def threshold_from_costs(rng: Generator) -> Number:
    alarm, miss = 10 * rng.integers(1, 8), 50 * rng.integers(2, 13)
    return Number(
        f"Servicing a pump that was not going to fail wastes {alarm}. Leaving one that then fails loses {miss}. "
        "Right decisions cost nothing. Above what probability of failure should a pump be serviced?",
        answer=decision.cost_threshold(np.array([[0, alarm], [miss, 0]])),
        solution=f"Compare the two conditional risks at a probability of failure $q$. Leaving the pump risks ${miss}q$, and servicing it risks ${alarm}(1 - q)$. "
        f"Servicing is cheaper when ${alarm + miss}q > {alarm}$, which is when $q > {alarm / (alarm + miss):.3f}$.",
        mistakes={
            "You transposed the losses. A dear miss must lower the threshold.": miss / (alarm + miss),
            "That is the threshold for the odds, and not for the probability.": alarm / miss,
        },
    )


@question("When all mistakes cost the same", level=2)
def choose_under_a_loss(rng: Generator) -> Choice:
    names, posterior = (
        ["Virus", "Bacteria", "Allergy"],
        rng.permutation([[0.6, 0.3, 0.1], [0.5, 0.3, 0.2], [0.7, 0.2, 0.1]][rng.integers(3)]),
    )
    loss = rng.integers(1, 13, (3, 3)) * (1 - np.eye(3, dtype=int))
    risks, best = decision.conditional_risk(posterior, loss), int(decision.bayes_decision(posterior, loss))
    likeliest, transposed = posterior.argmax(), decision.bayes_decision(posterior, loss.T)
    require(np.diff(np.sort(risks))[0] > 0.15)

    def why(j: int) -> str:
        slip = " It is the likeliest cause, but the mistakes differ in cost." * bool(j == likeliest)
        return f"Its conditional risk is {risks[j]:g}.{slip or ' It wins if the table is read the wrong way round.' * bool(j == transposed)}"

    return Choice(
        "A cough has three possible causes. The table gives their posterior probabilities, and the loss of each treatment."
        + table(
            ["True cause", "Posterior", *(f"Treat for {name.lower()}" for name in names)],
            [[names[k], posterior[k], *loss[k]] for k in range(3)],
        )
        + "Which should be treated?",
        right=names[best],
        naive=[names[likeliest], names[int(transposed)]],
        wrong={names[j]: why(j) for j in range(3) if j != best},
        solution=f"Weigh each treatment's column by the posterior. The conditional risks are {risks[0]:g}, {risks[1]:g} and {risks[2]:g}. Take the least.",
    )


@question("The Bayes classifier", level=2)
def risk_of_two_rules(rng: Generator) -> Parts:
    shares = rng.permutation([0.5, 0.3, 0.2])
    q, miss = (
        np.array([rng.integers(1, 4) / 50, rng.integers(6, 10) / 20, rng.integers(12, 18) / 20]),
        rng.integers(3, 9),
    )
    risks = decision.conditional_risk(np.column_stack([1 - q, q]), np.array([[0, 1], [miss, 0]]))
    least, likelier = risks.min(axis=1), np.where(q > 0.5, risks[:, 1], risks[:, 0])

    def weighed(values: np.typing.NDArray[np.float64]) -> str:
        return " + ".join(rf"{share} \times {value:g}" for share, value in zip(shares, values, strict=True))

    return Parts(
        f"A grower may cover her seedlings each night. Covering them needlessly costs 1, and an uncovered frost costs {miss}. "
        "Right decisions cost nothing."
        + table(
            ["Evening", "Probability", "Chance of frost"],
            zip(["Mild", "Cool", "Cold"], shares, q, strict=True),
        ),
        [
            Number(
                "What is the Bayes risk?",
                answer=shares @ least,
                solution=f"Leaving the seedlings risks ${miss}q$, and covering them risks $1 - q$. The Bayes rule takes the smaller on each kind of evening. "
                f"Its risk is the average of those, ${weighed(least)} = {shares @ least:.3f}$.",
                mistakes={
                    "That is the least error rate, which ignores the costs.": shares @ np.minimum(q, 1 - q),
                    "Weigh each kind of evening by its probability.": least.mean(),
                },
            ),
            Number(
                "What is her risk if she covers them just when frost is more likely than not?",
                answer=shares @ likelier,
                solution=f"She covers only on cold evenings, which risks $1 - q$. The others risk ${miss}q$. So the risk is ${weighed(likelier)} = {shares @ likelier:.3f}$.",
                mistakes={
                    "That is her error rate. Each frost must be counted at its cost.": shares
                    @ np.minimum(q, 1 - q),
                    "That is the Bayes risk, for which she would cover on cool evenings too.": shares @ least,
                },
            ),
        ],
    )


@question("The Bayes classifier", level=3)
def what_leaves_decisions_alone(rng: Generator) -> Choice:
    return Choice(
        "A loss matrix has the truth in its rows and the decisions in its columns. Which change can never alter the Bayes decision?",
        right="Adding 5 to every entry of one row",
        wrong={
            "Adding 5 to every entry of one column": "That adds 5 to one decision's risk, and nothing to the others'.",
            "Doubling every entry of one row": "That makes mistakes on one class dearer, which moves the threshold.",
            "Squaring every entry": "That changes the ratio of the costs: 1 and 3 become 1 and 9.",
        },
        solution="The Bayes decision depends only on which conditional risk is the least. "
        r"Adding 5 to row $k$ adds $5P(k \mid x)$ to the conditional risk of every decision alike, so the least stays the least.",
    )


@question("The Bayes classifier", level=3)
def what_a_forecast_is_worth(rng: Generator) -> Parts:
    warned, low, high = (
        int(rng.integers(2, 5)) / 10,
        int(rng.integers(1, 5)) / 50,
        int(rng.integers(5, 9)) / 10,
    )
    needless, ruined = 10 * int(rng.integers(2, 5)), 10 * int(rng.integers(8, 16))
    shares, q = np.array([1 - warned, warned]), np.array([low, high])
    prior = shares @ q
    blind, informed = (
        min(ruined * prior, needless * (1 - prior)),
        shares[0] * ruined * low + warned * needless * (1 - high),
    )
    return Parts(
        f"A builder may postpone pouring concrete. Postponing on a dry day loses {needless}, pouring on a wet day loses {ruined}, and right "
        "decisions lose nothing. She can buy a daily forecast."
        + table(
            ["Forecast", "Probability", "Chance of rain"], zip(["Fair", "Warning"], shares, q, strict=True)
        ),
        [
            Number(
                "By how much does the forecast lower her Bayes risk?",
                answer=blind - informed,
                digits=2,
                solution=f"Without it the chance of rain is {prior:g}. Pouring risks {ruined * prior:g} and postponing {needless * (1 - prior):g}, so the "
                f"least risk is {blind:g}. With it she pours when it is fair, at a risk of {ruined * low:g}, and postpones after a warning, at a risk of "
                f"{needless * (1 - high):g}. Weighed by the forecasts' probabilities these give {informed:g}. The saving is {blind - informed:.2f}.",
                mistakes={
                    "That is her risk with the forecast. Subtract it from her least risk without.": informed,
                    "Without the forecast she would take the cheaper of the two actions.": max(
                        ruined * prior, needless * (1 - prior)
                    )
                    - informed,
                },
            ),
            Written(
                r"For any loss and any discrete input $x$, write the risk of a rule $h$ in terms of the conditional risks $R(j \mid x)$. Use this to prove that the "
                "Bayes rule does at least as well as the best fixed decision. When does it do no better?",
                solution=r"By the product rule, $R(h) = \sum_x P(x)\,R(h(x) \mid x)$. For a fixed decision $j$, each term is at least $P(x)\min_l R(l \mid x)$, "
                "which is the Bayes rule's term. So the sums are in the same order. They are equal just when one decision is best at every input that can occur.",
                scheme={
                    r"Writes $R(h) = \sum_x P(x)\,R(h(x) \mid x)$.": 1,
                    "Compares the two sums term by term.": 2,
                    "Says that they tie when the same decision is best at every input.": 1,
                },
            ),
            Written(
                "A painter also loses nothing by right decisions, but working on a wet day costs him a hundred times what a needless postponement does. "
                "The forecaster says that he has more to lose from rain, and so should pay more for the forecast. Is that right?",
                solution=f"No. His threshold is $1/101$, and even a fair forecast leaves a chance of rain of {low}, which is above it. He postpones "
                "whatever he is told, so the forecast is worth nothing to him. Information has value only if it can change a decision.",
                scheme={
                    "Finds his threshold, $1/101$.": 1,
                    "Says that both posteriors exceed it, so his decision never changes and the forecast saves nothing.": 2,
                },
            ),
        ],
    )


@question("When all mistakes cost the same", level=2)
def guessing_in_proportion(rng: Generator) -> Parts:
    first, third = int(rng.integers(52, 76)), int(rng.integers(4, 12))
    posterior = np.array([first, 100 - first - third, third]) / 100
    right = posterior @ posterior
    return Parts(
        f"At one input, a tree is an oak, an ash or an elm with posterior probabilities {posterior[0]}, {posterior[1]} and {posterior[2]}. Every mistake "
        "costs the same. A surveyor draws his answer at random with these same probabilities, independently of the truth.",
        [
            Number(
                "What is his probability of error?",
                answer=1 - right,
                solution="He is right when his draw and the truth agree, which has probability "
                f"${posterior[0]}^2 + {posterior[1]}^2 + {posterior[2]}^2 = {right:.4f}$. So he errs with probability {1 - right:.3f}.",
                mistakes={
                    "That is for always answering oak.": 1 - posterior[0],
                    "That is his chance of being right.": right,
                },
            ),
            Written(
                "Let the classes have posteriors $q_k$, and let a rule answer $k$ with probability $a_k$. Prove that no choice of the $a_k$ has a "
                "lower error than always naming the most probable class.",
                solution=r"The rule is right with probability $\sum_k a_k q_k$. Each $q_k$ is at most the largest, and the $a_k$ are non-negative and sum to one, "
                r"so this is at most $\max_k q_k$. Putting all the weight on the most probable class attains that bound.",
                scheme={
                    r"Writes the chance of being right as $\sum_k a_k q_k$.": 1,
                    r"Bounds it by $\max_k q_k$, and notes that the most probable class attains the bound.": 2,
                },
            ),
            Written(
                "He objects that always answering oak will never find an elm, and that elms must be found because they spread a disease. "
                "What does his objection show to be wrong, and what should he do in place of guessing?",
                solution="It shows that the loss is wrong, since missing an elm costs more than other mistakes do. He should put that cost in a loss matrix, "
                "and give the answer with the least conditional risk. If the cost is high enough, that answer is elm, although elm is the least probable. "
                "Guessing still cannot help, because its risk is an average of the conditional risks.",
                scheme={
                    "Says that the mistakes do not really cost the same.": 1,
                    "Minimises the conditional risk under a loss matrix in which a missed elm is dear.": 2,
                },
            ),
        ],
    )
