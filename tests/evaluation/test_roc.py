from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import ConvexHull
from sklearn import metrics

from lecturekit import evaluation as ev


def test_worked_example(eight):
    curve = ev.roc(*eight)
    assert_array_equal(4 * curve.fpr, [0, 0, 1, 1, 2, 3, 4])
    assert_array_equal(4 * curve.tpr, [0, 1, 2, 3, 3, 4, 4])
    assert (curve.auc, curve.hull().auc) == (3 / 4, 13 / 16)


def test_agrees_with_scikit_learn(sample):
    y, score = sample
    for weight in (None, np.random.default_rng(0).random(len(y))):
        curve = ev.roc(y, score, sample_weight=weight)
        theirs = metrics.roc_curve(y, score, sample_weight=weight, drop_intermediate=False)
        assert_allclose([curve.fpr, curve.tpr, curve.thresholds], theirs, atol=1e-14)
        assert curve.auc == pytest.approx(metrics.roc_auc_score(y, score, sample_weight=weight))


def test_auc_is_the_share_of_pairs_won(sample):
    y, score = sample
    assert ev.roc(y, score).auc == np.mean((1 + np.sign(score[y == 1, None] - score[y == 0])) / 2)


def test_the_direction_is_never_chosen(sample):
    y, score = sample
    assert ev.roc(y, -score).auc == pytest.approx(1 - ev.roc(y, score).auc)
    assert ev.auc_interval(y, -score).estimate == pytest.approx(1 - ev.roc(y, score).auc)


def summaries(y, score):
    curve, precise = ev.roc(y, score), ev.precision_recall(y, score)
    return [
        *curve.fpr,
        *curve.tpr,
        curve.auc,
        curve.hull().auc,
        *precise.precision,
        *precise.recall,
        precise.average_precision,
        ev.auc_interval(y, score),
        ev.precision_at_k(y, score, k=3),
        ev.ndcg(y, score),
        ev.auc_interval(y, score, method="bootstrap", n_resamples=20, rng=0),
    ]


SCALES = {
    "one ulp apart": lambda rank: 1 + rank * np.finfo(float).eps,
    "subnormal": lambda rank: (rank - 2) * 5e-324,
    "float32": lambda rank: (1 + rank * 2.0**-23).astype(np.float32),
    "long double": lambda rank: 1 + rank * np.finfo(np.longdouble).eps,
    "big-endian": lambda rank: rank.astype(">f8"),
    "int64": lambda rank: rank + 2**62,
    "uint64": lambda rank: rank.astype(np.uint64) + np.uint64(2**63),
    "huge integers": lambda rank: [int(r) + 10**30 for r in rank],
    "integers beside a float": lambda rank: [int(r) + 2**60 if r else 0.5 for r in rank],
    "fractions": lambda rank: [1 + Fraction(int(r), 10**30) for r in rank],
    "infinite ends": lambda rank: np.select([rank == 0, rank == rank.max()], [-np.inf, np.inf], rank),
}


def test_only_the_order_of_the_scores_matters(sample):
    y, score = sample
    expected, rank = summaries(y, score), np.unique(score, return_inverse=True)[1]
    shuffle = np.random.default_rng(0).permutation(len(y))
    for name, scale in SCALES.items():
        assert summaries(y[shuffle], scale(rank[shuffle])) == expected, name


def test_weighted_curves_do_not_depend_on_row_order(sample):
    y, score = sample
    weight = np.random.default_rng(0).random(len(y))
    a, b = ev.roc(y, score, sample_weight=weight), ev.roc(y[::-1], score[::-1], sample_weight=weight[::-1])
    assert_array_equal([a.fpr, a.tpr], [b.fpr, b.tpr])


@pytest.mark.parametrize("scale", SCALES)
def test_each_threshold_gives_its_point(scale):
    y, score = np.array([0, 1, 0, 1, 1, 0]), SCALES[scale](np.array([0, 1, 2, 2, 4, 3]))
    curve = ev.roc(y, score)
    for threshold, fpr, tpr in zip(curve.thresholds, curve.fpr, curve.tpr, strict=True):
        counts = ev.confusion(y, [s >= threshold for s in score])
        assert (counts.fpr, counts.tpr) == (fpr, tpr)


def test_scores_keep_their_type():
    assert ev.roc([0, 1], np.float32([0.1, 0.7])).thresholds.dtype == np.float32
    assert ev.roc([0, 1], [2**62, 2**62 + 1]).operating_point().threshold == 2**62 + 1


def test_floats_of_any_size_are_ranked_exactly():
    rng = np.random.default_rng(0)
    anything = rng.integers(2**64, size=300, dtype=np.uint64).view(np.float64)
    anything = anything[np.isfinite(anything)]
    edges = [0.0, -0.0, np.inf, -np.inf, 5e-324, -5e-324, np.finfo(float).max, np.finfo(float).min]
    score = rng.choice(np.concatenate([anything, np.nextafter(anything, 0), edges * 10]), 800)
    truth = rng.random(800) < 0.3
    positive, negative = score[truth, None], score[~truth]
    wins = np.mean((positive > negative) + (positive == negative) / 2)
    assert ev.roc(truth, score).auc == pytest.approx(wins, abs=1e-12)


@pytest.mark.parametrize("top", [1.0, np.inf])
def test_the_origin_survives_the_highest_possible_score(top):
    curve = ev.roc([1, 0, 0], [top, top, 0])
    assert (curve.fpr.tolist(), curve.tpr.tolist()) == ([0, 0.5, 1], [0, 1, 1])


def test_hull_agrees_with_qhull(sample):
    curve = ev.roc(*sample)
    points = np.vstack([np.column_stack([curve.fpr, curve.tpr]), [1, 0]])
    theirs, ours = ConvexHull(points), curve.hull()
    assert ours.auc == pytest.approx(theirs.volume)
    assert set(zip(ours.fpr, ours.tpr, strict=True)) == set(map(tuple, points[theirs.vertices])) - {(1, 0)}


def test_operating_point_is_the_cheapest_threshold(sample):
    y, score = sample
    loss, weight = [[0.5, 2], [7, -1]], np.where(y, 0.2 / y.sum(), 0.8 / (1 - y).sum())
    for prevalence, weights in [(None, None), (0.2, weight)]:
        cost = {
            t: ev.confusion(y, score >= t, sample_weight=weights).expected_cost(loss)
            for t in {*score, np.inf}
        }
        best = ev.roc(y, score).operating_point(loss, prevalence=prevalence)
        assert_allclose([best.expected_cost, cost[best.threshold]], min(cost.values()), atol=1e-12)


def test_binormal_reference_values():
    model = ev.Binormal((-1, 1))
    assert_allclose(
        [model.auc, *model.rates(0), *model.tpr([0.05, 0.1]), 1 - ev.Binormal((1, -1)).auc],
        [0.921350396475, 0.158655253931, 0.841344746069, 0.638760031312, 0.763759584106, 0.921350396475],
        atol=1e-9,
        rtol=0,
    )
    assert_array_equal(model.rates([np.inf, -np.inf]), [[0, 1], [0, 1]])


@pytest.mark.parametrize(
    ("prevalence", "precision", "average", "threshold", "accuracy"),
    [
        (0.5, 0.841344746069, 0.921768261303, 0, 0.841344746069),
        (0.1, 0.370760251400, 0.665471278070, 1.098612288668, 0.929939314141),
        (0.01, 0.050842024466, 0.269020320360, 2.297559925067, 0.990489425142),
    ],
)
def test_binormal_at_each_prevalence(prevalence, precision, average, threshold, accuracy):
    model = ev.Binormal((-1, 1))
    assert model.precision(0, prevalence=prevalence) == pytest.approx(precision, abs=1e-9)
    assert model.average_precision(prevalence=prevalence) == pytest.approx(average, abs=1e-9)
    fpr, tpr = model.rates(threshold)
    assert prevalence * tpr + (1 - prevalence) * (1 - fpr) == pytest.approx(accuracy, abs=1e-9)
    grid = np.linspace(-8, 8, 16001)  # a sample weighted by the densities is the population
    weight = np.concatenate(model.densities(grid))
    curve = ev.roc(np.repeat([0, 1], len(grid)), np.tile(grid, 2), sample_weight=weight)
    best = curve.operating_point(prevalence=prevalence)
    assert best.threshold == pytest.approx(threshold, abs=1.5e-3)
    assert 1 - best.expected_cost == pytest.approx(accuracy, abs=1e-6)


def test_binormal_with_unequal_spreads_matches_its_samples():
    model = ev.Binormal((1, 4), (0.5, 3))
    y, score = model.sample(n_negative=80_000, n_positive=20_000, rng=0)
    curve = ev.roc(y, score)
    assert curve.auc == pytest.approx(model.auc, abs=0.01)
    assert np.interp(0.1, curve.fpr, curve.tpr) == pytest.approx(model.tpr(0.1), abs=0.01)
    expected = model.average_precision(prevalence=0.2)
    assert ev.precision_recall(y, score).average_precision == pytest.approx(expected, abs=0.01)
