from itertools import combinations

import numpy as np


def macro_and_micro(sheet):
    C = sheet.tables[0]
    return [np.mean(C.diagonal() / C.sum(axis=1)), C.trace() / C.sum()]


def the_cost_of_all_pairs(sheet):
    K, power = map(int, sheet.numbers)
    return K * K**power / sum(2**power for _ in combinations(range(K), 2))


def coupling_two_contests(sheet):
    ab, bc = sheet.numbers
    return np.linalg.solve([[1 - ab, -ab, 0], [0, 1 - bc, -bc], [1, 1, 1]], [0, 0, 1])[0]


def how_many_say_yes(sheet):
    return ["None", "One", "Two"][sum(p > 1 - p for p in sheet.numbers)]


def softmax_seen_two_ways(sheet):
    weights = np.exp(sheet.numbers[:3])
    p = weights[0] / weights.sum()
    return [np.log(p / (1 - p))]
