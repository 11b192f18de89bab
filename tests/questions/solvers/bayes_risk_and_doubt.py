import numpy as np


def posterior_from_densities(sheet):
    prior, sound, worn = sheet.numbers
    return 1 / (1 + (1 - prior) / prior * sound / worn)


def overlap_of_a_drawing(sheet):
    first, second = sheet.lines
    return np.trapezoid(np.minimum(first[:, 1], second[:, 1]), first[:, 0])


def new_prior(sheet):
    trained, forecast, actual = (p / (1 - p) for p in sheet.numbers)
    odds = forecast / trained * actual
    return odds / (1 + odds)


def inspect_or_decide(sheet):
    (loss,), q, grid = sheet.tables, sheet.after("with probability"), np.linspace(0, 1, 100_001)
    risks = np.column_stack([1 - grid, grid]) @ loss
    return [
        ["Ship", "Scrap", "Inspect"][np.argmin([1 - q, q] @ loss)],
        grid[np.argmax(risks[:, 2] < risks[:, 0])],
        risks[:, :2].min(axis=1).max(),
    ]


def two_sloping_densities(sheet):
    prior, miss = sheet.numbers[0], sheet.after("cracked tile costs")
    cuts = np.linspace(0, 1, 100_001)
    return [cuts[np.argmin(miss * prior * cuts**2 + (1 - prior) * (1 - cuts) ** 2)]]
