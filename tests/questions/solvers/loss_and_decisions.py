from itertools import product

import numpy as np
from scipy import optimize, stats


def entropy_left(sheet):
    share, q = sheet.tables[0].T
    return stats.entropy([*share * q, *share * (1 - q)], base=2) - stats.entropy(share, base=2)


def threshold_from_costs(sheet):
    alarm, miss = sheet.numbers
    return optimize.brentq(lambda q: q * miss - (1 - q) * alarm, 0, 1)


def choose_under_a_loss(sheet):
    rows = sheet.tables[0]
    return sheet.rows[0][min(range(3), key=lambda j: sum(row[0] * row[1 + j] for row in rows))][0]


def risk_of_two_rules(sheet):
    (share, q), miss = sheet.tables[0].T, sheet.after("frost costs")

    def risk(cover):
        return np.sum(share * q * miss * (1 - np.array(cover)) + share * (1 - q) * cover)

    return [min(map(risk, product([0, 1], repeat=3))), risk(q > 0.5)]


def what_a_forecast_is_worth(sheet):
    needless, ruined = sheet.numbers[:2]
    shares, q = sheet.tables[0].T
    risks = {
        rule: shares @ np.where(rule, needless * (1 - q), ruined * q) for rule in product([0, 1], repeat=2)
    }
    return [min(risks[0, 0], risks[1, 1]) - min(risks.values())]


def guessing_in_proportion(sheet):
    q = sheet.numbers[:3]
    return [sum(q[truth] * q[guess] for truth, guess in product(range(3), repeat=2) if truth != guess)]
