import numpy as np
from sklearn.neighbors import RadiusNeighborsRegressor


def best_under_each_loss(sheet):
    (days, chances), guesses = sheet.tables[0].T, np.linspace(0, 25, 5001)
    squared, absolute = (np.abs(guesses[:, None] - days) ** power @ chances for power in (2, 1))
    return [guesses[squared.argmin()], guesses[absolute.argmin()], squared.min()]


def risk_of_a_shifted_predictor(sheet):
    noise, above, share, below = sheet.numbers
    return np.mean([share * (w - above) ** 2 + (1 - share) * (w + below) ** 2 for w in (-noise, noise)])


def a_local_average(sheet):
    (x, y), (at, width) = sheet.tables[0], sheet.numbers
    return RadiusNeighborsRegressor(radius=width / 2).fit(x[:, None], y).predict([[at]])[0]


def noise_of_a_label(sheet):
    q, guess = sheet.after("posterior"), sheet.after("predicts")
    return q * (1 - guess) ** 2 + (1 - q) * guess**2


def a_loss_in_proportion(sheet):
    short, chance, long = sheet.numbers[:3]
    c = np.linspace(short, long, 100_001)
    return [c[np.argmin(chance * (1 - c / short) ** 2 + (1 - chance) * (1 - c / long) ** 2)]]
