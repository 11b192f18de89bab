"""Questions on least squares, leverage and ridge regression."""

import numpy as np
from numpy.random import Generator

from lecturekit import regression
from lecturekit.questions import Choice, Number, Parts, Written, lecture, table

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
                solution=rf"Centre the inputs, so that the slope's normal equation stands alone. With $\bar x = {x.mean():g}$, $\sum (x_i - \bar x)y_i = {products:g}$ and $\sum (x_i - \bar x)^2 = {squares:g}$. "
                f"The slope is their ratio, ${products / squares:.3f}$.",
                mistakes={
                    "That is the slope of a line through the origin. Centre the inputs first.": x
                    @ y
                    / (x @ x)
                },
            ),
            Number(
                "What is the leverage of case D?",
                answer=h,
                solution=rf"For a straight line, a leverage is $1/N$ plus the case's share of $\sum (x_i - \bar x)^2$. Case D lies {dx[3]:g} from the mean input, "
                f"so its leverage is $1/4 + {dx[3]:g}^2/{squares:g} = {h:.3f}$.",
                mistakes={"The intercept adds $1/N$.": h - 0.25, "That is the average leverage, $p/N$.": 0.5},
            ),
            Number(
                "What is case D's output minus its prediction from the line fitted to the other three?",
                answer=fit.loo_residuals[3],
                digits=2,
                solution=f"No refit is needed, since a leave-one-out residual is the ordinary one divided by one minus the leverage. The line through all four predicts {fit.fitted[3]:.5f} there, "
                f"so the residual is ${e:.5f}$. Dividing by $1 - {h:.5f}$ gives ${e / (1 - h):.2f}$.",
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
        solution=rf"A coefficient's variance is the noise variance times its diagonal entry. There are $p = {n + 1}$ coefficients, so the noise variance is estimated by $s^2 = {rss}/({N} - {n + 1}) = {rss / (N - n - 1):.4f}$. "
        rf"The standard error is $\sqrt{{s^2 \times {entry}}} = {np.sqrt(rss / (N - n - 1) * entry):.3f}$.",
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
        f"${x[2]}e_3 + {x[3]}e_4 = {-(x[:2] @ known)}$. Subtract {x[2]} times the first equation from the second."
        rf" That leaves ${x[3] - x[2]} \times e_4 = {x[2] * known.sum() - x[:2] @ known}$, so $e_4 = {last:.2f}$.",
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
        solution=rf"A free intercept amounts to centring the data, after which $\sum x_i y_i = {products:g}$ and $\sum x_i^2 = {squares}$. "
        f"Ridge adds the penalty to the second sum, so the slope is ${products:g}/({squares} + {penalty}) = {products / (squares + penalty):.3f}$.",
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


@question("How far can we trust the coefficients?", level=2)
def a_line_through_the_origin(rng: Generator) -> Parts:
    x = np.sort(rng.choice(np.arange(1, 9), 3, replace=False))
    y = 2 * x + rng.integers(3, 8, 3)
    return Parts(
        r"A taxi's fare is modelled as $\mathbf{y} = \beta x + \mathbf{w}$, with no intercept. The distances $x$ are fixed. The noise has mean zero and "
        r"variance $\sigma^2$, and is uncorrelated from ride to ride."
        + table(["Ride", *"ABC"], [["Distance", *x], ["Fare", *y]]),
        [
            Number(
                r"What is the least-squares estimate of $\beta$?",
                answer=x @ y / (x @ x),
                solution=r"There is one column, so there is one normal equation, $\sum x_i(y_i - bx_i) = 0$. "
                rf"Here $\sum x_i y_i = {x @ y}$ and $\sum x_i^2 = {x @ x}$, so the slope is ${x @ y}/{x @ x} = {x @ y / (x @ x):.3f}$.",
                mistakes={
                    "That is the slope when an intercept is fitted too.": regression.least_squares(x, y).coef[
                        1
                    ],
                    "That makes the residuals sum to zero. They must be perpendicular to the distances.": y.sum()
                    / x.sum(),
                },
            ),
            Written(
                "For any such set of distances, show that the estimate is unbiased if the model is right, and derive its variance.",
                solution=r"Write $S = \sum x_i^2$. Substituting the model in $\sum x_i\mathbf{y}_i/S$ gives $\beta + \sum x_i\mathbf{w}_i/S$. The noise has mean zero, so the "
                r"estimate has mean $\beta$. The terms are uncorrelated, so their variances add, to $\sigma^2\sum x_i^2/S^2 = \sigma^2/S$.",
                scheme={
                    r"Writes the estimate as $\beta$ plus a weighted sum of the noise, or takes its mean directly, and finds no bias.": 2,
                    r"Adds the variances of the uncorrelated terms to reach $\sigma^2/\sum x_i^2$.": 2,
                },
            ),
            Written(
                "In truth every fare also includes a fixed charge $a > 0$. Find the bias of the estimate. Would more rides like these remove it, and "
                "what would a plot of the residuals against distance show?",
                solution=r"Each output gains $a$, so the estimate gains $a\sum x_i/\sum x_i^2$, which is positive. Both sums grow in proportion to the number of rides, so "
                "the bias stays while the standard error shrinks. The line is too steep and starts too low, so the residuals tend to be positive for short "
                "rides and negative for long ones. The model needs an intercept.",
                scheme={
                    r"Finds the bias $a\sum x_i/\sum x_i^2$.": 2,
                    "Says that more rides do not remove it.": 1,
                    "Says that the residuals fall with distance, from positive to negative.": 1,
                },
            ),
        ],
    )


@question("More coefficients than cases", level=3)
def one_column_entered_twice(rng: Generator) -> Parts:
    squares, products, penalty = int(rng.integers(4, 13)), int(rng.integers(15, 40)), int(rng.integers(2, 9))
    each = products / (2 * squares + penalty)
    return Parts(
        rf"An input and an output have been centred, and have $\sum x_i^2 = {squares}$ and $\sum x_i y_i = {products}$. By mistake the input is entered in two "
        "identical columns, with coefficients $b_1$ and $b_2$. There is no intercept.",
        [
            Written(
                "Write down the normal equations, and describe all their solutions. Do the solutions differ in their fitted values?",
                solution=rf"Every entry of $X^\top X$ is {squares}, so both equations read ${squares}(b_1 + b_2) = {products}$. Any pair whose sum is ${products}/{squares}$ solves them. "
                "The fitted values are $(b_1 + b_2)x_i$, which is the same for all those pairs.",
                scheme={
                    f"Finds that both equations fix only the sum, at ${products}/{squares}$.": 2,
                    "Says that the fitted values are the same for every solution.": 1,
                },
            ),
            Number(
                f"Ridge regression adds to the RSS a penalty of {penalty} times the sum of the squared coefficients. What is $b_1$?",
                answer=each,
                solution=rf"Ridge adds the penalty to the diagonal of $X^\top X$, so the first equation is ${squares + penalty}b_1 + {squares}b_2 = {products}$, and the second is "
                f"its mirror image. By symmetry the coefficients are equal, and each is ${products}/{2 * squares + penalty} = {each:.3f}$.",
                mistakes={
                    "That is for a single column.": products / (squares + penalty),
                    "That halves the answer for a single column. Sharing a slope also lowers its penalty.": products
                    / (squares + penalty)
                    / 2,
                },
            ),
            Written(
                r"Show that with $m$ copies of the column, ridge with penalty $\lambda$ predicts as it would with one copy and penalty $\lambda/m$. "
                "A colleague drops every input whose ridge coefficient is small. What danger does this example reveal?",
                solution=r"The RSS depends only on the sum $b$ of the coefficients. For a given sum, the penalty is least when they are equal, and is then "
                r"$\lambda m(b/m)^2 = (\lambda/m)b^2$. That is the criterion for one column with penalty $\lambda/m$. Ridge shares an effect among inputs that "
                "resemble each other, so each can have a small coefficient although together they matter greatly. The colleague might drop them all.",
                scheme={
                    "Argues that the copies get equal coefficients.": 1,
                    r"Shows that their sum is penalised by $\lambda/m$, or equals $\sum x_i y_i/(\sum x_i^2 + \lambda/m)$.": 2,
                    "Says that an important effect can be shared out into small coefficients, and so be dropped.": 1,
                },
            ),
        ],
    )
