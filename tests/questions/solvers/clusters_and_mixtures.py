import numpy as np
from scipy import optimize, stats
from scipy.cluster.vq import kmeans2


def one_round_of_k_means(sheet):
    *x, first, second = sheet.numbers
    return kmeans2(np.c_[x], np.c_[[first, second]], iter=1, minit="matrix")[0][1, 0]


def a_responsibility(sheet):
    *means, share, x = sheet.numbers
    joint = stats.norm.pdf(x, means) * [share, 1 - share]
    return joint[0] / joint.sum()


def an_m_step(sheet):
    x, r = sheet.tables[0]
    share = optimize.minimize_scalar(
        lambda p: -np.sum(r * np.log(p) + (1 - r) * np.log(1 - p)), bounds=(0, 1)
    )
    return [share.x, optimize.minimize_scalar(lambda mean: r @ (x - mean) ** 2).x]


def the_price_of_a_component(sheet):
    N, n = sheet.numbers
    # A share, a mean and a covariance fill one triangle of the moments of (1, x).
    return len(np.triu_indices(int(n) + 1)[0]) * np.log(np.sqrt(N))


def clusters_in_an_even_spread(sheet):
    length, K = sheet.numbers[:2]
    ages = (np.arange(6000) + 0.5) * length / 6000
    return [np.mean([piece.var() for piece in np.split(ages, int(K))])]
