import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from lecturekit.evaluation import multiclass_auc


@pytest.fixture
def cases():
    rng = np.random.default_rng(0)
    y = rng.choice(4, 200, p=[0.5, 0.3, 0.1, 0.1])
    votes = rng.integers(1, 4, (200, 4)) + np.eye(4)[y]  # few values, so many ties
    return y, votes / votes.sum(axis=1, keepdims=True)


def test_it_is_scikit_learns_one_versus_one_average(cases):
    assert multiclass_auc(*cases) == pytest.approx(roc_auc_score(*cases, multi_class="ovo"))


def test_the_sizes_of_the_classes_do_not_matter(cases):
    y, p = cases
    copies = np.where(y == 2, 5, 1)
    assert multiclass_auc(y.repeat(copies), p.repeat(copies, axis=0)) == pytest.approx(multiclass_auc(y, p))


def test_labels_name_the_columns(cases):
    y, p = cases
    names = np.array(["d", "a", "c", "b"])
    assert multiclass_auc(names[y], p, labels=names) == pytest.approx(multiclass_auc(y, p))
    assert multiclass_auc(names[y], pd.DataFrame(p, columns=names)) == pytest.approx(multiclass_auc(y, p))


def test_an_absent_class_needs_labels_and_is_in_no_pair(cases):
    y, p = (values[cases[0] < 2] for values in cases)
    with pytest.raises(ValueError, match="labels="):
        multiclass_auc(y, p)
    expected = np.mean([roc_auc_score(y == k, p[:, k]) for k in (0, 1)])
    assert multiclass_auc(y, p, labels=range(4)) == pytest.approx(expected)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        multiclass_auc([0, 0], [[0.5, 0.5], [0.9, 0.1]], labels=[0, 1])
