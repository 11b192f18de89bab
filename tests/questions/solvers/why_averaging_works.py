from itertools import product

import numpy as np


def two_gauges(sheet):
    (v1, v2, c), w = sheet.numbers, np.linspace(0, 1, 10_001)
    variance = w**2 * v1 + (1 - w) ** 2 * v2 + 2 * w * (1 - w) * c
    return [variance[5000], w[variance.argmin()]]


def a_correlated_crowd(sheet):
    M, v, rho = sheet.numbers
    return np.mean(v * np.where(np.eye(int(M)), 1, rho))


def error_from_ambiguity(sheet):
    predictions = np.array(sheet.numbers)
    return np.mean((predictions - 100) ** 2) - (predictions.mean() - 100) ** 2


def easy_and_hard_cases(sheet):
    share, hard, easy = sheet.numbers
    lost = [votes for votes in product([0, 1], repeat=3) if sum(votes) >= 2]
    return sum(
        p * np.where(lost, rate, 1 - rate).prod(axis=1).sum()
        for p, rate in [(share, hard), (1 - share, easy)]
    )


def laboratories_and_readings(sheet):
    L, n, a, b = map(int, sheet.numbers[:4])
    return [np.mean(a * np.kron(np.eye(L), np.ones((n, n))) + b * np.eye(L * n))]
