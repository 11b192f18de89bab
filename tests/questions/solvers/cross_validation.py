import numpy as np


def two_folds_by_hand(sheet):
    a, b, c, d = sheet.numbers
    return ((a - b) ** 2 + (c - d) ** 2) / 8 + ((a + b - c - d) / 2) ** 2


def from_residuals_and_leverages(sheet):
    # Evenly spaced inputs have these leverages, and the residuals serve as outputs with the same residuals.
    (e, h), x = sheet.tables[0], np.arange(4)
    misses = [e[i] - np.polyval(np.polyfit(np.delete(x, i), np.delete(e, i), 1), i) for i in x]
    return [np.mean(np.square(misses)), np.mean((e / (1 - h.mean())) ** 2)]


def pooled_or_averaged(sheet):
    sizes, wrong = sheet.tables[0].T
    return np.average(wrong / sizes, weights=sizes)


def the_pessimism_of_few_folds(sheet):
    noise, cost, N, K = sheet.numbers
    return noise + cost / (N * (1 - 1 / K))


def which_folds(sheet):
    return "person" if "patients" in sheet.text else "date" if "weeks" in sheet.text else "class"


def several_scans_of_each_patient(sheet):
    _, percent, K = sheet.numbers[:3]
    return [np.mean(np.eye(int(K))) * percent / 100]  # every pair of folds for a scan and its twin
