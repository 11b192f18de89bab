import numpy as np


def read_a_conditional(sheet):
    late = {way: float(count) for way, _, count in sheet.rows[0]}
    return late[sheet.text.split()[-1].rstrip("?")] / sum(late.values())


def an_alarm(sheet):
    prior, hit, false = sheet.numbers
    faulty, sound = 1e6 * prior, 1e6 * (1 - prior)
    return [
        (faulty * hit + sound * false) / 1e6,
        *(faulty * hit**n / (faulty * hit**n + sound * false**n) for n in (1, 2)),
    ]


def three_suppliers(sheet):
    failures = sheet.tables[0].prod(axis=1)
    return failures[0] / failures.sum()


def a_fair_mix(sheet):
    ames, boyd = sheet.tables[0]
    return np.average(ames[1::2] / ames[::2], weights=boyd[::2])


def a_matching_fingerprint(sheet):
    others, rarity = sheet.numbers[:2]
    matching = np.append(1, np.full(int(others), 1 / rarity))
    return [matching[0] / matching.sum()]
