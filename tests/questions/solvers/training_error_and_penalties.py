import numpy as np
from scipy import linalg


def add_the_optimism(sheet):
    n, N, noise, err = sheet.numbers
    p = n + 1
    missed = err - noise**2 * (N - p) / N  # the part of f that the model lacks
    return missed + noise**2 + noise**2 * p / N


def three_criteria(sheet):
    N, ((p, rss), (most, least)) = sheet.numbers[0], sheet.tables[0]
    s2 = least / (N - most)
    return [N * (rss / N + 2 * s2 * p / N) / s2 - N, N * rss / (N - p) ** 2]


def aic_against_bic(sheet):
    N, extra, gain = sheet.numbers
    larger = [np.argmin([0, -2 * gain + price * extra]) for price in (2, np.log(N))]
    return ["Both prefer the smaller", "AIC prefers the larger", "Both prefer the larger"][sum(larger)]


def freedom_of_ridge(sheet):
    *squares, penalty = sheet.numbers
    X = linalg.hadamard(4) / 2 * np.sqrt([4, *squares])
    return np.trace(X @ np.linalg.solve(X.T @ X + np.diag([0, *[penalty] * 3]), X.T))


def a_mean_for_each_group(sheet):
    G, m, noise, rss = sheet.numbers[:4]
    hat = np.kron(np.eye(int(G)), np.full((int(m), int(m)), 1 / m))
    return [rss / len(hat) + 2 * noise * hat.diagonal().mean()]
