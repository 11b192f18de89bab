import numpy as np
from scipy import integrate, optimize, signal, stats


def descend(w, curvature, rate, steps):
    for _ in range(steps):
        w -= rate * curvature * w
    return w


def three_steps(sheet):
    curvature, start, rate = sheet.numbers[-3:]
    return descend(start, curvature, rate, 3)


def a_narrow_valley(sheet):
    narrow, wide = sheet.numbers[:2]
    limit = optimize.brentq(lambda rate: abs(descend(1, wide**2, rate, 5)) - 1, 1e-3, 9)
    return [limit, descend(1, narrow**2, limit / 2, 100)]


def momentum_by_hand(sheet):
    *gradients, memory, rate = sheet.numbers
    return -rate * signal.lfilter([1], [1, -memory], gradients).sum()


def steps_in_an_epoch(sheet):
    N, batch, epochs = map(int, sheet.numbers)
    return len([start for _ in range(epochs) for start in range(0, N, batch)])


def a_signal_through_layers(sheet):
    layers, n, variance = sheet.numbers
    kept = integrate.fixed_quad(lambda z: z * z * stats.norm.pdf(z), 0, 12, n=60)[0]
    return np.prod([n * variance * kept] * int(layers))


def what_decay_does_to_a_step(sheet):
    curvature, best, decay = sheet.after("with", 3)
    return [optimize.minimize_scalar(lambda w: curvature * (w - best) ** 2 + decay * w**2).x]
