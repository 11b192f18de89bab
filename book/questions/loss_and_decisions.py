"""Questions on losses and the Bayes classifier."""

import numpy as np
from numpy.random import Generator

from lecturekit import decision, probability
from lecturekit.questions import Choice, Number, Parts, lecture, require, table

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
        solution=rf"$-q\log_2 q - (1 - q)\log_2(1 - q)$ is {bits[0]:.4f} under a clear sky and {bits[1]:.4f} under a stormy "
        f"one. Average these with weights {shares[0]:g} and {share}.",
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
        solution=f"Service it when ${miss}q > {alarm}(1 - q)$, which is when $q > {alarm}/{alarm + miss}$.",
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
                solution=f"On each kind of evening take the smaller of ${miss}q$ and $1 - q$, and average: ${weighed(least)}$.",
                mistakes={
                    "That is the least error rate, which ignores the costs.": shares @ np.minimum(q, 1 - q),
                    "Weigh each kind of evening by its probability.": least.mean(),
                },
            ),
            Number(
                "What is her risk if she covers them just when frost is more likely than not?",
                answer=shares @ likelier,
                solution=f"She covers only on cold evenings, which risks $1 - q$. The others risk ${miss}q$. So the risk is ${weighed(likelier)}$.",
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
        solution=r"Adding 5 to row $k$ adds $5P(k \mid x)$ to the conditional risk of every decision alike, so the least stays the least.",
    )
