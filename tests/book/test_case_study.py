"""The case study is a template, so run its own cells on the kind of table that a reader brings."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

NOTEBOOK = Path(__file__).parents[2] / "notebooks/09_case_study/01_defensible_decision.ipynb"
CELLS = [cell for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code"]
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]


def patients(size, seed):
    """One in twenty relapses. Whether the assay was done says much, and its value nothing."""
    rng = np.random.default_rng(seed)
    ill = rng.random(size) < 0.05
    wards = np.where(ill & (rng.random(size) < 0.5), "acute", rng.choice(["east", "west", None], size))
    return pd.DataFrame(
        {
            "id": [f"P{seed}-{i}" for i in range(size)],
            "age": pd.array(rng.normal(50 + 8 * ill, 12).round(), dtype="Int64"),
            "income": rng.lognormal(10, 1, size),
            "assay": np.where(rng.random(size) < np.where(ill, 0.7, 0.08), np.nan, rng.normal(size=size)),
            "ward": wards,
            "blood": pd.Categorical(rng.choice(["A", "B", "O"], size)),
            "smoker": rng.random(size) < 0.3,
            "never filled": np.nan,
            "status": np.where(ill, "relapse", "well"),
        },
        index=rng.permutation(size) // 2,
    )


def run(table, *, until=None, skip=(), **changes):
    """Run the notebook with the reader's cell replaced, as far as the cell that defines ``until``."""
    settings = {
        "table": table,
        "outcome": "status",
        "positive": "relapse",
        "names": ["well", "relapse"],
        "false_alarm_cost": 1,
        "miss_cost": 10,
        "doubt_cost": 0.4,
        "drop_repeats": False,
        "leave_out": [],
        "seed": 0,
    } | changes
    space = {}
    with threadpool_limits(1):
        for cell in CELLS:
            if cell.source.startswith("# YOUR DATA"):
                exec(cell.source, {"lk": space["lk"]}, theirs := {})
                assert theirs.keys() == settings.keys()
                space |= settings
            elif not any(words in cell.source for words in skip):
                exec(cell.source, space)
            if until in space:
                break
    return space


def decided(table, **changes):
    """Run only what leads to the test set's result."""
    return run(
        table, until="result", skip=["lk.plots.s", "lk.plots.live", "nested_cross_validate("], **changes
    )


def test_every_cell_runs_on_a_readers_table(capsys):
    study = run(patients(1500, 0), doubt_cost=11)
    printed = capsys.readouterr().out
    assert not study["as_printed"]
    assert "'id' has many values" in printed
    assert "Against the blind rule (say well): cheaper" in printed
    assert "Not yet." not in printed
    assert not study["counts"][:, 2].any()
    assert {"missingindicator_assay", "ward_acute"} <= set(study["single"].index[-3:])


@pytest.mark.parametrize("seed", range(1, 4))
def test_rare_positives_are_found_and_the_paired_interval_holds_the_truth(seed):
    study = decided(patients(2000, seed), seed=seed)
    assert study["chosen"].winner != "prior only"

    future = patients(20_000, 100 + seed)
    truth = (future.pop("status") == "relapse").to_numpy(dtype=int)
    future = future.reset_index(drop=True).apply(study["tidy"])

    def forecast(inputs):
        return study["chosen"].model.predict_proba(inputs)[:, 1]

    loss, q = study["loss"], forecast(future)
    saving = np.mean(loss[truth, study["act"](q)] - loss[truth, study["blind"]])
    _, low, high = study["result"].loc["blind rule"]
    assert low < saving < high < 0
    assert study["plan"]["power"]["blind rule"] > 0.8
    assert forecast(future.assign(assay=np.nan)).mean() > 2 * forecast(future.assign(assay=0.0)).mean()


def test_a_small_table_of_noise_is_warned_of_and_shows_no_gain(capsys):
    table = patients(600, 6)[["ward", "blood"]].assign(status=["relapse"] * 30 + ["well"] * 570)
    assert decided(table)["result"]["high"]["blind rule"] > 0
    assert "Seek more cases" in capsys.readouterr().out


def test_an_identifier_that_is_left_out_hides_no_repeat():
    table = patients(900, 0)
    twice = pd.concat([table, table[:100].assign(id=[f"again-{i}" for i in range(100)])])
    assert (
        len(run(twice, until="sealed", skip=["lk.plots.live"], drop_repeats=True, leave_out=["id"])["y"])
        == 900
    )


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (["relapse", "well", None, "well"], "has gaps"),
        (["Relapse", "well", "well", "well"], "one of which is 'relapse'"),
        (["relapse", "well", "lost", "well"], "must take two values"),
        (["relapse", "well", "well", "well"], "at least 30 cases"),
    ],
)
def test_unusable_outcomes_are_refused(status, message):
    with pytest.raises(ValueError, match=message):
        run(patients(100, 0).assign(status=status * 25))
