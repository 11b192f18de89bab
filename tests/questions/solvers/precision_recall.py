import numpy as np
from scipy.optimize import brentq
from sklearn.metrics import average_precision_score, ndcg_score


def from_the_ranks(sheet):
    places = np.arange(1, 11)
    return average_precision_score(np.isin(places, sheet.numbers), -places)


def the_rate_that_precision_needs(sheet):
    each, recall, precision = sheet.numbers
    return brentq(lambda fpr: recall / (recall + each * fpr) - precision, 0, 1)


def halfway_between_thresholds(sheet):
    tp, fp = sheet.tables[0].mean(axis=0)
    return 1 / (1 + fp / tp)


def graded_relevance(sheet):
    return ndcg_score(sheet.tables[0], [[5, 4, 3, 2, 1]], k=3)


def two_audit_offices(sheet):
    _, false, k, precision = sheet.numbers[:4]
    missed = false - (k - k * (1 - precision))
    return [1 - missed / false]
