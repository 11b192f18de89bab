import numpy as np
from scipy import optimize
from sklearn.ensemble import GradientBoostingRegressor


def one_round(sheet):
    x, y = sheet.tables[0]
    return (
        GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=sheet.numbers[0])
        .fit(x[:, None], y)
        .predict([[4]])[0]
    )


def a_newton_step_in_a_leaf(sheet):
    (N, q, m, _, rate), h = sheet.numbers, 1e-4
    F = np.log(q / (1 - q))
    below, at, above = (N * np.logaddexp(0, F + d) - m * (F + d) for d in (-h, 0, h))
    return 1 / (1 + np.exp(rate * h / 2 * (above - below) / (above - 2 * at + below) - F))


def one_round_of_adaboost(sheet):
    N, wrong = sheet.numbers[:2]
    margins = np.where(np.arange(N) < wrong, -1, 1)
    alpha = optimize.minimize_scalar(lambda a: np.exp(-a * margins).sum()).x
    return [alpha, np.exp(alpha) / np.exp(-alpha * margins).sum()]


def importance_of_a_twin(sheet):
    slope, sd, copies = sheet.numbers
    return np.mean(
        [
            (slope * x - slope / copies * ((copies - 1) * x + other)) ** 2
            for x in (-sd, sd)
            for other in (-sd, sd)
        ]
    )


def what_the_score_estimates(sheet):
    plus, minus = sheet.after("set has"), sheet.after("$ and")
    return [optimize.minimize_scalar(lambda F: plus * np.exp(-F) + minus * np.exp(F)).x]
