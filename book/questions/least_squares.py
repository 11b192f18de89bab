"""Questions on least squares, leverage and ridge regression."""

import numpy as np
from numpy.random import Generator

from lecturekit import regression
from lecturekit.questions import Choice, Number, Parts, lecture, table

question = lecture("03_regression/02_least_squares")


@question("Second reading: Residuals and leverage", level=2)
def a_line_by_hand(rng: Generator) -> Parts:
    x = np.array([[0, 1, 2, 5], [1, 2, 3, 6], [0, 2, 3, 7], [1, 2, 5, 8]][rng.integers(4)])
    y = x + rng.integers(1, 8, 4)
    fit, dx = regression.least_squares(x, y), x - x.mean()
    squares, products, h, e = dx @ dx, dx @ y, fit.leverage[3], fit.residuals[3]
    return Parts(
        "A straight line with an intercept is fitted to four cases by least squares."
        + table(["Case", *"ABCD"], [["$x$", *x], ["$y$", *y]]),
        [
            Number(
                "What is its slope?",
                answer=fit.coef[1],
                solution=rf"With $\bar x = {x.mean():g}$, $\sum (x_i - \bar x)y_i = {products:g}$ and $\sum (x_i - \bar x)^2 = {squares:g}$. The slope is their ratio.",
                mistakes={
                    "That is the slope of a line through the origin. Centre the inputs first.": x
                    @ y
                    / (x @ x)
                },
            ),
            Number(
                "What is the leverage of case D?",
                answer=h,
                solution=f"$1/4 + {dx[3]:g}^2/{squares:g}$.",
                mistakes={"The intercept adds $1/N$.": h - 0.25, "That is the average leverage, $p/N$.": 0.5},
            ),
            Number(
                "What is case D's output minus its prediction from the line fitted to the other three?",
                answer=fit.loo_residuals[3],
                digits=2,
                solution=f"The line through all four predicts {fit.fitted[3]:.4f} there, so the residual is {e:.4f}. Divide it by one minus the leverage, $1 - {h:.4f}$.",
                mistakes={
                    "That is the ordinary residual, which the case has made small by pulling the line.": e
                },
            ),
        ],
    )


@question("How far can we trust the coefficients?", level=2)
def standard_error_of_a_slope(rng: Generator) -> Number:
    N, n, rss, entry = (
        rng.integers(10, 21),
        rng.integers(2, 5),
        10 * rng.integers(5, 30),
        rng.integers(2, 20) / 20,
    )
    return Number(
        f"A linear model with an intercept and {n} inputs is fitted to {N} cases, and its RSS is {rss}. The diagonal entry of "
        rf"$(X^\top X)^{{-1}}$ for one slope is {entry}. What is that slope's standard error?",
        answer=np.sqrt(rss / (N - n - 1) * entry),
        solution=rf"There are $p = {n + 1}$ coefficients, so $s^2 = {rss}/{N - n - 1}$. The standard error is $\sqrt{{s^2 \times {entry}}}$.",
        mistakes={
            "Divide the RSS by $N - p$, and not by $N$.": np.sqrt(rss / N * entry),
            "The intercept is a coefficient too.": np.sqrt(rss / (N - n) * entry),
            "That is the variance. Take its root.": rss / (N - n - 1) * entry,
        },
    )


@question("A projection", level=2)
def the_missing_residuals(rng: Generator) -> Number:
    x, known = np.sort(rng.choice(np.arange(1, 10), 4, replace=False)), rng.choice([-3, -2, -1, 1, 2, 3], 2)
    last = (x[2] * known.sum() - x[:2] @ known) / (x[3] - x[2])
    return Number(
        f"A straight line with an intercept is fitted by least squares to four cases, with inputs {x[0]}, {x[1]}, {x[2]} and {x[3]}. "
        f"The first two residuals are ${known[0]}$ and ${known[1]}$. What is the last residual?",
        answer=last,
        digits=2,
        solution=f"The residuals are perpendicular to both columns, so $e_3 + e_4 = {-known.sum()}$ and "
        f"${x[2]}e_3 + {x[3]}e_4 = {-(x[:2] @ known)}$. Subtract {x[2]} times the first equation from the second.",
        mistakes={
            "That makes the residuals sum to zero, but they must be perpendicular to the inputs too.": -known.sum()
            / 2,
            "That is the third residual.": -known.sum() - last,
        },
    )


@question("More coefficients than cases", level=2)
def a_ridge_slope(rng: Generator) -> Number:
    step, low, penalty = rng.integers(1, 4), rng.integers(1, 6), rng.integers(1, 13)
    x = rng.integers(4, 9) + step * np.array([-1, 0, 1])
    y = low + np.cumsum([0, *rng.integers(2, 8, 2)])
    products, squares = (x - x.mean()) @ y, 2 * step**2
    return Number(
        "Ridge regression minimises the RSS plus a penalty times the squared slope. The intercept is not penalised."
        + table(["Case", *"ABC"], [["$x$", *x], ["$y$", *y]])
        + f"What is the slope when the penalty is {penalty}?",
        answer=regression.ridge(x, y, float(penalty)).coef[1],
        solution=rf"After centring, $\sum x_i y_i = {products:g}$ and $\sum x_i^2 = {squares}$. The slope is ${products:g}/({squares} + {penalty})$.",
        mistakes={
            "That is least squares, with no penalty.": products / squares,
            "Centre the data first, since the intercept is free.": x @ y / (x @ x + penalty),
        },
    )


@question("Curves from a linear model", level=1)
def still_linear(rng: Generator) -> Choice:
    return Choice(
        r"Which of these models cannot be fitted by solving the normal equations for $a$, $b$ and $c$?",
        right=r"$a + b\sin(cx)$",
        wrong={
            r"$a + bx + cx^2$": "It is curved in the input, but linear in the coefficients.",
            r"$a + b\sin x + c\ln x$": "Any fixed functions of the input can be columns.",
            r"$a + bx + c\max(0, x - 2)$": "The knot is fixed, so the broken line is one more column.",
        },
        solution="The model must be linear in its coefficients. Here $c$ sits inside the sine, so the column would change with it.",
    )
