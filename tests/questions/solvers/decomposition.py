from itertools import combinations, product

import numpy as np


def three_terms(sheet):
    *fits, truth, noise = sheet.numbers
    return [
        sum((a - b) ** 2 for a, b in combinations(fits, 2)) / 16,
        np.mean([(truth + w - fit) ** 2 for fit in fits for w in (-noise, noise)]),
    ]


def read_a_bundle(sheet):
    *fits, truth = (line[int(sheet.after("x = ")), 1] for line in sheet.lines)
    return np.mean(np.subtract(fits, truth) ** 2) - np.var(fits)


def a_linear_smoother(sheet):
    (weights, f), noise = sheet.tables[0], sheet.after("deviation")
    return np.mean([(weights @ (f + w) - f[1]) ** 2 for w in product([-noise, noise], repeat=3)])


def is_a_coefficient_worth_it(sheet):
    N, noise, added, removed = sheet.numbers
    X = np.random.default_rng(0).normal(size=(int(N), 1 + int(added)))
    before, after = (np.mean(np.sum((noise * Z @ np.linalg.pinv(Z)) ** 2, axis=1)) for Z in (X[:, :1], X))
    return after - before - removed


def borrowing_from_another_clinic(sheet):
    own, other, gap, sd = sheet.numbers[:4]
    means = np.repeat([0, gap], [int(own), int(other)])
    return [np.mean(np.outer(means, means) + sd**2 * np.eye(len(means)))]
