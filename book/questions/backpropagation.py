"""Questions on networks and their gradients."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, lecture

question = lecture("10_further_methods/03_backpropagation")


@question("A sum of steps", level=1)
def counting_weights(rng: Generator) -> Number:
    n, s, K = rng.integers(3, 21), rng.integers(4, 31), rng.integers(2, 8)
    return Number(
        f"A network has {n} inputs, one hidden layer of {s} units, and {K} outputs. How many weights has it, with the constants?",
        answer=s * (n + 1) + K * (s + 1),
        digits=0,
        solution=rf"Each unit has a weight for everything that feeds it, and one constant. The hidden layer has ${s} \times {n + 1} = {s * (n + 1)}$, and the outputs have ${K} \times {s + 1} = {K * (s + 1)}$.",
        mistakes={"Every unit and every output has a constant too.": s * n + K * s},
    )


@question("Forward and backward by hand", level=2)
def one_unit_both_ways(rng: Generator) -> Parts:
    x, c, y, h = rng.integers(2, 6), rng.integers(2, 7), rng.integers(1, 8), rng.integers(1, 10) / 10
    delta = c * h - y
    return Parts(
        rf"A network has one logistic unit, and the output $\hat y = ch$ with $c = {c}$. For a case with $x = {x}$ and $y = {y}$, the unit's value is $h = {h}$. The loss is half the squared error.",
        [
            Number(
                "What is the derivative of the loss in $c$?",
                answer=h * delta,
                digits=2,
                solution=rf"The output is {c * h:.1f}, so $\delta = \hat y - y = {delta:.1f}$. A weight's derivative is the value at the start of its line times the $\delta$ at the end, which is ${h} \times ({delta:.1f})$.",
                mistakes={"The error is the prediction less the truth.": -h * delta},
            ),
            Number(
                "What is its derivative in the weight $b$ that multiplies $x$?",
                answer=x * h * (1 - h) * c * delta,
                digits=2,
                solution=rf"Going back through the output multiplies $\delta$ by $c = {c}$, and going back through the unit multiplies it by the slope $h(1 - h) = {h * (1 - h):.2f}$. That gives {h * (1 - h) * c * delta:.3f} at the unit's input. Multiply by $x = {x}$.",
                mistakes={
                    "The slope of the activation is missing.": x * c * delta,
                    "That is the derivative in the unit's constant.": h * (1 - h) * c * delta,
                },
            ),
        ],
    )


@question("The same in matrices", level=1)
def a_finite_difference(rng: Generator) -> Number:
    low, step = rng.integers(200, 900) / 1000, rng.choice([0.01, 0.02, 0.05])
    high = round(low + rng.integers(11, 60) / 1000, 3)
    return Number(
        f"To check a gradient, you raise one weight by {step} and find the loss {high}. Then you set it {step} below its first value, and find {low}. What should backpropagation give for that weight?",
        answer=(high - low) / (2 * step),
        digits=2,
        solution=f"The derivative is the slope between the two trials. The loss differs by {high - low:.3f}, and the weight by {2 * step:g}, since it was moved both ways. Divide the first by the second.",
        mistakes={"The two trials are two steps apart.": (high - low) / step},
    )


@question("The same in matrices", level=2)
def the_gradient_at_a_softmax(rng: Generator) -> Number:
    scores, h = rng.integers(0, 4, 3), rng.integers(2, 10) / 10
    q = np.exp(scores[0]) / np.exp(scores).sum()
    return Number(
        f"A network's three outputs for one case are {scores[0]}, {scores[1]} and {scores[2]}, before the softmax. The first class is the true one. A hidden unit has the value {h}. What is the derivative of the log loss in the weight from that unit to the first output?",
        answer=h * (q - 1),
        solution=rf"At a softmax output, $\delta$ is the probability less 1 for the true class. The probability is ${np.exp(scores[0]):.3f}/{np.exp(scores).sum():.3f} = {q:.4f}$. So the derivative is ${h} \times ({q - 1:.4f})$. It is negative, since a larger weight would help the true class.",
        mistakes={
            "For the true class, subtract one from the probability.": h * q,
            "Multiply by the value of the hidden unit.": q - 1,
        },
    )


@question("The same in matrices", level=2)
def an_equal_start(rng: Generator) -> Choice:
    return Choice(
        "Every weight of a network with fifty hidden units starts at 0.1, and it is trained by gradient descent on random minibatches. What can it end up fitting?",
        right="What one hidden unit can fit",
        wrong={
            "What fifty units can, since the batches are random": "Each batch gives all the units the same update.",
            "A constant, since the gradient is zero": "The weights do move, but they move together.",
            "Any linear function, and nothing else": "The activation still bends, so the fit is one smooth step.",
        },
        solution="Units with equal weights have equal values and equal derivatives, on any batch. So they stay equal, and their sum is a multiple of one of them.",
    )


@question("Second reading: Learned features", level=2)
def frozen_units(rng: Generator) -> Choice:
    return Choice(
        "A network's hidden weights are frozen at their random start, and only the output weights are trained, by the log loss. Which statement is right?",
        right="It is logistic regression on fixed features",
        wrong={
            "Its boundary in the inputs is a straight line": "The features are bent functions of the inputs, so the boundary can curve.",
            "Its loss has many separate local minima": "The score is linear in the weights that are trained, so the loss is convex.",
            "Its units turn towards the useful inputs": "Only training the hidden weights could turn them.",
        },
        solution="The output is a linear score in the units' values. With those fixed, the fit is convex, and only as good as the random features happen to be.",
    )
