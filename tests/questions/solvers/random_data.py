import numpy as np
from scipy import optimize, stats


def from_a_distribution_function(sheet):
    low, high = map(int, sheet.numbers)
    return np.diff(sheet.tables[0][0], prepend=0)[low : high + 1].sum()


def variance_of_a_payout(sheet):
    amount, q = sheet.numbers
    return stats.rv_discrete(values=([0, amount], [1 - q, q])).var()


def judging_an_error_rate(sheet):
    wrong, N, target = sheet.numbers
    spread = stats.bernoulli(wrong / N).std()
    return [stats.binom(N, wrong / N).std() / N, optimize.brentq(lambda n: spread / n**0.5 - target, 1, 1e6)]


def repeated_readings(sheet):
    readings, wells, s = sheet.numbers
    covariance = s**2 * np.kron(np.eye(int(wells)), np.ones((int(readings),) * 2))
    return np.sqrt(covariance.mean())


def two_surveys_combined(sheet):
    small, large, sd = map(int, sheet.numbers[:3])
    weights = np.repeat([0.5 / small, 0.5 / large], [small, large])
    return [sd * np.linalg.norm(weights)]
