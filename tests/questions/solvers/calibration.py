import numpy as np
from scipy.optimize import isotonic_regression


def too_sure(sheet):
    power, q = sheet.numbers
    return q**power / (q**power + (1 - q) ** power)


def three_parts(sheet):
    said, days, wet = sheet.tables[0].T
    rate = wet / days
    gap = np.average((said - rate) ** 2, weights=days)
    return [gap + np.average(rate * (1 - rate), weights=days), gap]


def pooling_violators(sheet):
    _, sizes, positives = sheet.tables[0].T
    return isotonic_regression(positives / sizes, weights=sizes).x[2]


def better_than_treating_everyone(sheet):
    N, ill, t, tp, fp = sheet.numbers
    return ((N - ill - fp) * t / (1 - t) - (ill - tp)) / N


def calibrated_but_blunt(sheet):
    w, high, low, mean = sheet.numbers[:4]
    cells = np.array([w * high, w * (1 - high), (1 - w) * low, (1 - w) * (1 - low)])
    y = np.array([1, 0, 1, 0])
    return [cells @ ((mean - y) ** 2 - (np.repeat([high, low], 2) - y) ** 2)]
