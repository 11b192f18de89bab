"""Questions on networks and their gradients."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture

question = lecture("10_further_methods/03_backpropagation")


@question("A sum of steps", level=1)
def counting_weights(rng: Generator) -> Number:
    n, s, K = rng.integers(3, 21), rng.integers(4, 31), rng.integers(2, 8)
    return Number(
        f"A network has {n} inputs, one hidden layer of {s} units, and {K} outputs. How many weights has it, with the constants?",
        answer=s * (n + 1) + K * (s + 1),
        digits=0,
        solution=rf"Each unit has a weight for everything that feeds it, and one constant. The hidden layer has ${s} \times {n + 1} = {s * (n + 1)}$, and the outputs have ${K} \times {s + 1} = {K * (s + 1)}$. Together that is {s * (n + 1) + K * (s + 1)}.",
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
                solution=rf"The output is {c * h:.1f}, so $\delta = \hat y - y = {delta:.1f}$. A weight's derivative is the value at the start of its line times the $\delta$ at the end, which is ${h} \times ({delta:.1f}) = {h * delta:.2f}$.",
                mistakes={"The error is the prediction less the truth.": -h * delta},
            ),
            Number(
                "What is its derivative in the weight $b$ that multiplies $x$?",
                answer=x * h * (1 - h) * c * delta,
                digits=2,
                solution=rf"Going back through the output multiplies $\delta$ by $c = {c}$, and going back through the unit multiplies it by the slope $h(1 - h) = {h * (1 - h):.2f}$. That gives {h * (1 - h) * c * delta:.3f} at the unit's input. Multiplying by $x = {x}$ gives ${x * h * (1 - h) * c * delta:.2f}$.",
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
        solution=f"The derivative is the slope between the two trials. The loss differs by {high - low:.3f}, and the weight by {2 * step:g}, since it was moved both ways. Their ratio is {(high - low) / (2 * step):.2f}.",
        mistakes={"The two trials are two steps apart.": (high - low) / step},
    )


@question("The same in matrices", level=2)
def the_gradient_at_a_softmax(rng: Generator) -> Number:
    scores, h = rng.integers(0, 4, 3), rng.integers(2, 10) / 10
    q = np.exp(scores[0]) / np.exp(scores).sum()
    return Number(
        f"A network's three outputs for one case are {scores[0]}, {scores[1]} and {scores[2]}, before the softmax. The first class is the true one. A hidden unit has the value {h}. What is the derivative of the log loss in the weight from that unit to the first output?",
        answer=h * (q - 1),
        solution=rf"At a softmax output, $\delta$ is the probability less 1 for the true class. The probability is ${np.exp(scores[0]):.3f}/{np.exp(scores).sum():.3f} = {q:.4f}$. So the derivative is ${h} \times ({q - 1:.4f}) = {h * (q - 1):.3f}$. It is negative, since a larger weight would help the true class.",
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


@question("Forward and backward by hand", level=3)
def a_weight_used_twice(rng: Generator) -> Parts:
    w, x, y = rng.integers(2, 5), rng.integers(2, 6), rng.integers(1, 8)
    h = w * x
    delta = w * h - y
    return Parts(
        r"A tiny network uses one weight in both of its layers: $h = g(wx)$ and $\hat y = wh$. The loss is $\ell = (\hat y - y)^2/2$.",
        [
            Number(
                rf"Let $g(z) = \max(0, z)$. Find the derivative of the loss in $w$, when $w = {w}$, $x = {x}$ and $y = {y}$.",
                answer=2 * h * delta,
                digits=0,
                solution=rf"Going forward, $h = {h}$ and $\hat y = {w * h}$, so $\delta = {delta}$. The weight's use in the output contributes "
                rf"$h\delta = {h * delta}$. The unit is active, so its slope is 1, and the use in the hidden layer contributes "
                rf"$xw\delta = {h * delta}$. A nudge to $w$ acts in both places, so they add up to {2 * h * delta}.",
                mistakes={"The weight is used twice, and both uses count.": h * delta},
            ),
            Written(
                "Derive the derivative for any smooth activation $g$.",
                solution=r"Write $\delta = \hat y - y$. The output is $w\,g(wx)$, so the product and chain rules give "
                r"$\partial\ell/\partial w = \delta\,[g(wx) + w\,g'(wx)\,x]$. That is the sum of what backpropagation would give to two separate weights.",
                scheme={
                    r"Has the term $\delta\,g(wx)$, from the output layer.": 1,
                    r"Adds the term $\delta\,w\,g'(wx)\,x$, from the hidden layer.": 2,
                },
            ),
            Written(
                "A student's program leaves out the hidden layer's term. With the activation of part (a), positive inputs and $w > 0$, the training loss "
                "falls nicely, so she concludes that her gradient is right. Explain why it falls, and describe a check that would expose the fault.",
                solution=r"Here the two terms are equal, so her gradient is exactly half the true one. It still points the right way, and she is merely "
                r"descending at half her stated rate. She should compare it with the finite difference $[\ell(w + \varepsilon) - \ell(w - \varepsilon)]/(2\varepsilon)$ "
                r"for a small $\varepsilon$, which uses only the forward pass, and would come out twice as large.",
                scheme={
                    "Says that her gradient is half the true one, so it still leads downhill.": 2,
                    "Compares it with a finite difference of the loss.": 2,
                },
            ),
        ],
    )
