"""Questions on kernels."""

import numpy as np
from numpy.random import Generator

from lecturekit.questions import Choice, Number, Parts, Written, lecture

question = lecture("10_further_methods/02_kernels")


@question("Inner products are enough", level=1)
def a_polynomial_kernel(rng: Generator) -> Number:
    x, z, degree = rng.integers(1, 4, 2), rng.integers(1, 4, 2), rng.integers(2, 4)
    inner = x @ z
    return Number(
        rf"Two cases are $({x[0]}, {x[1]})$ and $({z[0]}, {z[1]})$. What is the inner product of their features under the kernel $(1 + x^\top z)^d$, with $d = {degree}$?",
        answer=(1 + inner) ** degree,
        digits=0,
        solution=f"A kernel gives the inner product of the features without computing them. The inputs have the inner product ${x[0] * z[0]} + {x[1] * z[1]} = {inner}$, so the answer is ${1 + inner}^{degree} = {(1 + inner) ** degree}$.",
        mistakes={"Add the one before taking the power.": 1 + inner**degree},
    )


@question("Inner products are enough", level=2)
def a_sum_of_bumps(rng: Generator) -> Number:
    width, up, down = rng.integers(2, 5), rng.integers(2, 7), rng.integers(1, 5)
    near, far = np.sort(rng.choice(np.arange(1, 6), 2, replace=False))
    k = np.exp(-(np.array([near, far]) ** 2) / (2 * width**2))
    return Number(
        f"A fit uses the radial kernel with the width {width}, and has no intercept. It has two training cases, whose weights are ${up}$ and ${-down}$. A new case is at the distances {near} and {far} from them. What is its score?",
        answer=up * k[0] - down * k[1],
        solution=rf"The score adds up a bump $\exp(-d^2/2h^2)$ for each training case at a distance $d$. With $2h^2 = {2 * width**2}$ the bumps are {k[0]:.4f} and {k[1]:.4f}. So the score is ${up} \times {k[0]:.4f} - {down} \times {k[1]:.4f} = {up * k[0] - down * k[1]:.3f}$.",
        mistakes={
            "The squared distance is divided by twice the squared width.": up * k[0] ** 2 - down * k[1] ** 2
        },
    )


@question("Kernel ridge regression", level=3)
def kernel_ridge_on_two_cases(rng: Generator) -> Parts:
    k, penalty, y = rng.integers(2, 9) / 10, rng.integers(2, 10) / 10, rng.integers(2, 8)
    a = y / (1 + penalty - k)
    return Parts(
        rf"Two cases have the outputs ${y}$ and ${-y}$. The radial kernel between them is {k}, and kernel ridge is fitted with $\lambda = {penalty}$.",
        [
            Number(
                "What weight $a$ does the first case get?",
                answer=a,
                solution=rf"The weights solve $(G + \lambda I)a = Y$, and by symmetry they are $a$ and $-a$. A case's kernel with itself is 1, so the first equation is $(1 + {penalty})a - {k}a = {y}$. Hence $a = {y}/{1 + penalty - k:.1f} = {a:.3f}$.",
                mistakes={
                    "The other case's weight is negative.": y / (1 + penalty + k),
                    "The penalty is missing.": y / (1 - k),
                },
            ),
            Number(
                "What is the fitted value at the first case?",
                answer=a * (1 - k),
                solution=rf"The fit is the sum of the two bumps there: $a \times 1 - a \times {k}$, with $a = {a:.4f}$. That is {a * (1 - k):.3f}. As a check, it leaves a residual of $\lambda a$.",
                mistakes={"With a penalty, the fit does not pass through the data.": y},
            ),
        ],
    )


@question("The radial support vector machine", level=2)
def islands(rng: Generator) -> Choice:
    return Choice(
        "A radial support vector machine has no training error, and on new cases it nearly always gives the same class. Almost every training case is a support vector. What should you change first?",
        right="Lower `gamma`",
        wrong={
            "Raise `gamma`": "That narrows the bumps further.",
            "Raise `C`": "The training cases are already all right, so a higher price changes little.",
            "Add more inputs": "They lengthen the distances, so the bumps reach even fewer new cases.",
        },
        solution="The bumps are so narrow that each covers only its own case, and elsewhere the intercept decides. A lower `gamma` is a wider kernel. Inputs that were not standardised often cause this.",
    )


@question("Second reading: Leaving one out, and the cost in N", level=2)
def the_cost_of_more_cases(rng: Generator) -> Number:
    seconds, thousands, factor = rng.integers(2, 10), rng.integers(2, 8), rng.integers(3, 8)
    return Number(
        f"Solving for the weights of kernel ridge takes {seconds} seconds with {thousands} thousand cases. About how many minutes should it take with {thousands * factor} thousand, if memory allows?",
        answer=seconds * factor**3 / 60,
        digits=1,
        solution=rf"Solving $N$ equations takes time in proportion to $N^3$. There are {factor} times as many cases, so it takes ${seconds} \times {factor}^3 = {seconds * factor**3}$ seconds, or {seconds * factor**3 / 60:.1f} minutes.",
        mistakes={"The memory grows with the square, and the time with the cube.": seconds * factor**2 / 60},
    )


@question("Second reading: Gaussian processes", level=3)
def a_band_from_one_case(rng: Generator) -> Number:
    k, noise, y = rng.integers(5, 10) / 10, rng.integers(2, 9) / 10, rng.integers(2, 8)
    variance = 1 - k**2 / (1 + noise)
    return Number(
        f"A Gaussian process has a prior variance of 1 everywhere, and its noise has the variance {noise}. One output is seen, and it is {y}. The kernel between its input and a new one is {k}. What is the posterior standard deviation of $f$ at the new input?",
        answer=np.sqrt(variance),
        solution=rf"The output has the variance $1 + {noise}$, and the covariance {k} with the new value of $f$. Seeing it removes ${k}^2/{1 + noise:g}$ of the prior variance, which leaves {variance:.4f}. Its square root is {np.sqrt(variance):.3f}. The value seen plays no part.",
        mistakes={
            "That is the variance.": variance,
            "The noise makes the output less informative.": np.sqrt(1 - k**2),
        },
    )


@question("Inner products are enough", level=3)
def a_kernel_for_a_chessboard(rng: Generator) -> Parts:
    x, z = rng.integers(1, 6, 2), rng.integers(1, 6, 2)
    factors = 1 + x * z
    return Parts(
        "Cases have two inputs, and someone proposes the kernel $k(x, z) = (1 + x_1z_1)(1 + x_2z_2)$.",
        [
            Number(
                f"Find the kernel between the cases $({x[0]}, {x[1]})$ and $({z[0]}, {z[1]})$.",
                answer=factors.prod(),
                digits=0,
                solution=rf"Each input has a factor of its own. They are $1 + {x[0]} \times {z[0]} = {factors[0]}$ and "
                rf"$1 + {x[1]} \times {z[1]} = {factors[1]}$, and their product is {factors.prod()}.",
                mistakes={
                    "That is the kernel of a straight line. Multiplying out gives one more term.": 1 + x @ z
                },
            ),
            Written(
                "Show that it is a kernel, by finding a feature map.",
                solution=r"Multiplying out gives $1 + x_1z_1 + x_2z_2 + (x_1x_2)(z_1z_2)$. Each term is a function of $x$ times the same function "
                r"of $z$, so this is $\phi(x)^\top\phi(z)$ with $\phi(x) = (1, x_1, x_2, x_1x_2)$.",
                scheme={
                    "Multiplies out into four terms.": 1,
                    r"Reads off $\phi(x) = (1, x_1, x_2, x_1x_2)$.": 2,
                },
            ),
            Written(
                "In one problem the class says whether the two inputs have the same sign. In another it says whether the case lies inside a circle "
                "round the origin. The inputs fill the plane. Can a machine with this kernel get each boundary right, given enough cases? "
                "Where it cannot, name a kernel that can.",
                solution="The score is always a linear combination of the four features, however many cases there are. The first problem is solved by "
                "$f = x_1x_2$. The second is not: with $x_2$ fixed the score is linear in $x_1$, so it changes sign at most once, whereas a line "
                r"through the circle crosses it twice. The kernel $(1 + x^\top z)^2$ has the squares that are needed. A radial kernel would also come as close as we like.",
                scheme={
                    "Solves the first problem with the score $x_1x_2$.": 1,
                    "Says that the circle needs squares, which the features lack however many cases there are.": 2,
                    "Names the polynomial kernel of degree 2, or the radial kernel.": 1,
                },
            ),
        ],
    )
