import numpy as np


def one_case(sheet):
    a, b, c = sheet.numbers
    loss = [np.log(1 + (a + c) / (b * np.exp(step))) for step in (-1e-5, 1e-5)]
    return [(loss[1] - loss[0]) / 2e-5, (a**2 + (a + c) ** 2 + c**2) / (a + b + c) ** 2]


def gaps_do_not_cancel(sheet):
    sizes, confidence, correct = sheet.tables[0].T
    return np.abs(correct - sizes * confidence).sum() / sizes.sum()


def at_twice_the_temperature(sheet):
    roots = np.sqrt(sheet.numbers[:3])
    return roots.max() / roots.sum()


def the_conformal_cutoff(sheet):
    *u, alpha = sheet.numbers
    # A new case is equally likely to fall in each of the ten gaps.
    return max(t for t in u if sum(each <= t for each in u) / 10 <= alpha)


def the_smallest_value_as_a_cutoff(sheet):
    N, new = sheet.numbers[:2]
    t = (np.arange(100_000) + 0.5) / 100_000
    return [new * np.mean((1 - t) ** N)]  # the mean of the least of N uniform values
