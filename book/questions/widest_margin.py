"""Questions on the support vector machine."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture, table

question = lecture("10_further_methods/01_widest_margin")


@question("The widest street", level=1)
def width_of_a_street(rng: Generator) -> Number:
    a, b, c = rng.integers(1, 10, 3)
    length = np.hypot(a, b)
    return Number(
        f"A hard-margin machine has the score $f(x) = {a}x_1 + {b}x_2 - {c}$, and its nearest cases have a margin of 1. How wide is its street?",
        answer=2 / length,
        solution=rf"The street runs from $f = -1$ to $f = 1$, and the score rises by $\lVert w\rVert$ for each unit of distance across it. Here $\lVert w\rVert = \sqrt{{{a * a} + {b * b}}} = {length:.4f}$, so the width is $2/{length:.4f} = {2 / length:.3f}$. The intercept moves the street without widening it.",
        mistakes={
            "That is the distance from the boundary to one kerb.": 1 / length,
            "Divide by the length of w, and not by its square.": 2 / length**2,
        },
    )


@question("The widest street", level=2)
def a_street_between_two_cases(rng: Generator) -> Number:
    low, gap, beyond = rng.integers(1, 10), rng.integers(3, 10), rng.integers(2, 6)
    high, far = low + gap, low + gap + beyond
    new = far + rng.integers(1, 6)
    middle = (low + high) / 2
    return Number(
        f"There is one input. A negative case lies at {low}, and two positive cases at {high} and {far}. What score does the hard-margin machine give a new case at {new}?",
        answer=(new - middle) * 2 / gap,
        digits=2,
        solution=f"Only the nearest case of each class holds the street, so the score is $-1$ at {low} and $+1$ at {high}. It is therefore zero at {middle:g}, and has the slope $2/{gap}$. At {new} it is $({new} - {middle:g}) \\times 2/{gap} = {(new - middle) * 2 / gap:.2f}$.",
        mistakes={
            "That is the distance from the boundary. Scale it so that the kerbs are at plus and minus one.": new
            - middle,
            "The farther positive case is not a support vector.": (new - (low + (high + far) / 2) / 2)
            * 2
            / (gap + beyond / 2),
        },
    )


@question("Classes that overlap", level=2)
def the_soft_margin_objective(rng: Generator) -> Number:
    w, C = rng.integers(1, 4), rng.integers(2, 6)
    x, u = np.sort(rng.choice(np.arange(-15, 16) / 10, 4, replace=False)), np.array([-1, 1, -1, 1])
    margins = u * w * x
    hinges = np.maximum(0, 1 - margins)
    listed = ", ".join(f"{value:.1f}" for value in margins + 0.0)
    return Number(
        rf"A machine has the score $f(x) = {w}x$ and the price $C = {C}$."
        + table(["Case", *"ABCD"], [["$x$", *x], ["$u$", *u]])
        + "What is the value of its objective, half the squared weight plus $C$ times the total hinge loss?",
        answer=w**2 / 2 + C * hinges.sum(),
        digits=2,
        solution=f"A case pays for the amount by which its margin $uf$ falls short of 1. The margins are ${listed}$, so the shortfalls add up to {hinges.sum():.1f}. The objective is ${w**2 / 2:g} + {C} \\times {hinges.sum():.1f} = {w**2 / 2 + C * hinges.sum():.1f}$.",
        mistakes={
            "A case pays until its margin reaches one, and not only when it is wrong.": w**2 / 2
            + C * np.maximum(0, -margins).sum(),
            "The penalty on the weight is missing.": C * hinges.sum(),
        },
    )


@question("Support vectors", level=2)
def the_missing_force(rng: Generator) -> Parts:
    first, second = rng.integers(1, 10, 2) / 10
    x = rng.choice(np.arange(1, 10), 3, replace=False)
    w = (first + second) * x[2] - first * x[0] - second * x[1]
    return Parts(
        rf"A linear machine has three support vectors. Two are negative, with the forces $\alpha = {first}$ and ${second}$, and their first inputs are {x[0]} and {x[1]}. The third is positive, and its first input is {x[2]}.",
        [
            Number(
                "What is the force of the positive case?",
                answer=first + second,
                digits=2,
                solution=rf"The derivative in the intercept gives $\sum_i \alpha_iu_i = 0$, so the two sides push equally hard. The one positive case must match ${first} + {second} = {first + second:.1f}$.",
                mistakes={
                    "The forces of the two sides are equal in total, and not on average.": (first + second)
                    / 2
                },
            ),
            Number(
                "What is the first entry of $w$?",
                answer=w,
                digits=2,
                solution=rf"The weights are $\sum_i \alpha_iu_ix_i$, in which a negative case counts with a minus sign. That is ${first + second:.1f} \times {x[2]} - {first} \times {x[0]} - {second} \times {x[1]} = {round(w, 1) + 0:.1f}$.",
                mistakes={"Each force is multiplied by its label.": 2 * (first + second) * x[2] - w},
            ),
        ],
    )


@question("Support vectors", level=1)
def deleting_a_case(rng: Generator) -> Choice:
    return Choice(
        "You delete one training case and refit a soft-margin machine with the same $C$. For which case are you sure that the boundary stays where it was?",
        right="One with a margin of 1.5",
        wrong={
            "One with a margin of 0.5": "It is classified rightly, but it is in the street and pushes with the full force.",
            "One with a margin of exactly 1": "A case on its kerb may have any force up to the price.",
            "One with a margin of −1.5": "A case on the wrong side pushes with the full force, however far away it is.",
        },
        solution="The solution is a sum over the cases that have a force. Beyond its kerb, where the margin exceeds 1, the hinge loss is flat and the force is zero.",
    )


@question("Second reading: A decision and no probability", level=3)
def what_the_hinge_learns(rng: Generator) -> Choice:
    return Choice(
        "A very flexible score is fitted by the hinge loss, with endless data and no penalty. What does it give at two inputs whose posteriors for the positive class are 0.6 and 0.9?",
        right="1 at both",
        wrong={
            "0.2 and 0.8": "Those are the mean labels, which squared error would give.",
            "0.4 and 2.2": "Those are the log odds, which the log loss would give.",
            "0.6 and 0.9": "A score fitted by the hinge is not a probability.",
        },
        solution="Between minus one and one, the expected hinge loss is $1 - (2q - 1)f$. For any posterior $q$ above one half that falls as $f$ rises, until $f = 1$. Beyond that only the negative cases are charged, so it rises again.",
    )


@question("Classes that overlap", level=2)
def a_label_far_on_the_wrong_side(rng: Generator) -> Parts:
    w, b, C = rng.integers(2, 5), rng.integers(3, 10), rng.integers(2, 6)
    x = b + rng.integers(1, 6)
    score = w * x - b
    return Parts(
        f"A soft-margin machine with the price $C = {C}$ has been fitted to one input, and its score is $f(x) = {w}x - {b}$. "
        f"One training case, at $x = {x}$, was labelled negative by mistake.",
        [
            Number(
                r"How much does that case add to the objective $w^2/2 + C\sum_i \max(0, 1 - u_if(x_i))$?",
                answer=C * (1 + score),
                digits=0,
                solution=rf"Its score is ${w} \times {x} - {b} = {score}$ and its label is $-1$, so its margin is $-{score}$. "
                f"That falls short of 1 by {1 + score}, and at the price {C} it adds {C * (1 + score)}.",
                mistakes={
                    "The shortfall is measured from the kerb, and not from the boundary.": C * score,
                    "Multiply by the price.": 1 + score,
                },
            ),
            Written(
                r"Write the score as $wx + b$. Differentiate the objective in $b$, to show that $\sum_i \alpha_iu_i = 0$ at the minimum. "
                r"Say what $\alpha_i$ is for a margin below, at and above 1.",
                solution=r"The penalty does not contain $b$. A case with a margin below 1 adds $C(1 - u_i(wx_i + b))$, whose derivative is $-Cu_i$. "
                r"A case with a margin above 1 adds nothing. At a margin of exactly 1 the hinge has a corner, and any slope between those two is allowed. "
                r"So the derivative is $-\sum_i \alpha_iu_i$, with $\alpha_i = C$ below 1, anything from 0 to $C$ at 1, and 0 above. At the minimum it is zero.",
                scheme={
                    "Finds the derivative $-Cu_i$ for a margin below 1, and zero for one above.": 2,
                    r"Allows any $\alpha_i$ from 0 to $C$ at the corner.": 1,
                    "Notes that the penalty has no $b$, and sets the sum to zero.": 1,
                },
            ),
            Written(
                "A colleague says: “The mislabelled case is so far from the street that it cannot be a support vector. And if it did matter, a higher price would "
                "make the machine ignore it.” Judge both claims.",
                solution="Both are false. Only a case beyond its *own* kerb has no force. This one is on the wrong side, so it is a support vector "
                "with the greatest force, $C$. A higher price raises that force, and weakens the penalty that resists it. Correct the label, and "
                "choose the price by cross-validation.",
                scheme={
                    "Says that a case on the wrong side is a support vector, with the force $C$.": 2,
                    "Says that a higher price charges more for the case, so it is not ignored.": 1,
                },
            ),
        ],
    )
