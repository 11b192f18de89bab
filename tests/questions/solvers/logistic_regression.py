import numpy as np
from scipy import optimize, stats


def reading_a_fit(sheet):
    intercept, slope, error, x, z = sheet.numbers
    odds = np.exp(intercept) * np.exp(slope) ** x
    return [odds / (1 + odds), np.exp(slope) * np.exp(error) ** z]


def a_log_loss(sheet):
    q, y = sheet.tables[0]
    return -stats.bernoulli.logpmf(y, q).sum()


def one_newton_step(sheet):
    (m, N), b, h = sheet.numbers[:2], sheet.after("b = "), 1e-4
    below, at, above = (N * np.logaddexp(0, b + d) - m * (b + d) for d in (-h, 0, h))
    return b - (above - below) / (2 * h) / ((above - 2 * at + below) / h**2)


def a_slope_from_counts(sheet):
    stayed, cancelled = sheet.tables[0].T

    def loss(b):
        z = np.array([b[0], b.sum()])
        return stayed @ np.logaddexp(0, z) + cancelled @ np.logaddexp(0, -z)

    return optimize.minimize(loss, [0, 0]).x[1]


def descent_without_an_end(sheet):
    x, y = sheet.tables[0]
    up, down = (-stats.bernoulli.logpmf(y, stats.logistic.cdf(b * x)).sum() for b in (1e-5, -1e-5))
    return [-sheet.after("with the rate") * (up - down) / 2e-5]
