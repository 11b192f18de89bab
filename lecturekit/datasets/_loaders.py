"""One loader for each data set, with its credit and terms."""

import pandas as pd

from .._validation import check_choice
from ..decision import GaussianMixtureProblem
from ._files import read

_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_NIST = ["filip", "longley", "pontius", "wampler1"]


def _read_exactly(name: str, index: list[str] | None = None) -> pd.DataFrame:
    """Parse with Python's float, since some versions of pandas are off in the last digit."""
    text = read(name, dtype=str)
    return (text.set_index(index) if index else text).map(float)


def seattle_weather() -> pd.DataFrame:
    """Load Seattle's weather on each of the 1,461 days from 2012 to 2015.

    Returns
    -------
    DataFrame
        ``date``, ``precipitation`` (mm), ``temp_max`` and ``temp_min`` (°C), ``wind`` (m/s), ``month``
        (ordered categories, Jan to Dec) and ``rain`` (whether there was any precipitation).

    Notes
    -----
    Recorded by NOAA's National Climatic Data Center; a work of the US government. Taken from
    vega-datasets 3.2.1.

    Examples
    --------
    >>> from lecturekit.datasets import seattle_weather
    >>> int(seattle_weather()["rain"].sum())
    623
    """
    days = read("seattle_weather.csv")
    days["date"] = pd.to_datetime(days["date"])
    days["month"] = pd.Categorical([_MONTHS[date.month - 1] for date in days["date"]], _MONTHS, ordered=True)
    days["rain"] = days["precipitation"] > 0
    return days


def auto_mpg() -> pd.DataFrame:
    """Load the fuel economy of 392 cars, those of the Auto MPG data with no missing value.

    Returns
    -------
    DataFrame
        ``name``, ``mpg`` (miles per US gallon), ``cylinders``, ``displacement`` (cubic inches),
        ``horsepower``, ``weight`` (pounds), ``acceleration`` (seconds to 60 mph) and ``origin``.

    Notes
    -----
    From StatLib (1983) and Quinlan (1993), doi:10.24432/C5859H. Distributed for educational and scientific
    use; the UCI repository is reported to list it under CC BY 4.0. Taken from vega-datasets 3.2.1.

    Examples
    --------
    >>> from lecturekit.datasets import auto_mpg
    >>> auto_mpg().shape
    (392, 8)
    """
    return read("auto_mpg.csv")


def leukemia() -> pd.DataFrame:
    """Load the expression of 3,051 genes in 38 patients with acute leukemia.

    Returns
    -------
    DataFrame
        ``aml`` (1 for the 11 myeloid cases, 0 for the lymphoblastic), then a column for each gene. The genes
        were already filtered, and each patient's values standardised.

    Notes
    -----
    From Golub et al. (1999), Science 286:531, prepared as in Dudoit et al. (2002), JASA 97:77. Taken from
    Bioconductor's multtest 2.54.0, under the LGPL; the notice is shipped beside the file.

    Examples
    --------
    >>> from lecturekit.datasets import leukemia
    >>> leukemia().drop(columns="aml").shape
    (38, 3051)
    """
    return read("leukemia.csv.gz").copy()  # copying joins 3,052 separate columns into blocks


def landsat() -> pd.DataFrame:
    """Load 6,435 neighbourhoods of 3 by 3 pixels from a satellite image, with six kinds of ground cover.

    Neighbourhoods overlap, so random folds leak information between training and test cases.

    Returns
    -------
    DataFrame
        ``x1`` to ``x36`` (four spectral bands for each pixel), ``cover`` (the class of the central pixel)
        and ``train`` (true for the 4,435 rows of the standard training set).

    Notes
    -----
    From Srinivasan (1993), doi:10.24432/C55887; labelled on site by Karen Hall. The UCI repository is
    reported to list it under CC BY 4.0. Taken from mlbench 2.1-3.

    Examples
    --------
    >>> from lecturekit.datasets import landsat
    >>> landsat()["cover"].nunique()
    6
    """
    pixels = read("landsat.csv.gz")
    return pixels.assign(train=pixels.index < 4435)


def letters() -> pd.DataFrame:
    """Load 16 measurements of each of 20,000 distorted capital letters.

    Returns
    -------
    DataFrame
        ``letter``, the 16 inputs, and ``train`` (true for the 16,000 rows of the standard training set).

    Notes
    -----
    From Slate (1991), doi:10.24432/C5ZP40. The UCI repository is reported to list it under CC BY 4.0.
    Taken from mlbench 2.1-3.

    Examples
    --------
    >>> from lecturekit.datasets import letters
    >>> letters()["letter"].nunique()
    26
    """
    glyphs = read("letters.csv.gz")
    return glyphs.assign(train=glyphs.index < 16000)


def spam() -> pd.DataFrame:
    """Load 57 measurements of each of 4,601 e-mails, of which 1,813 are spam.

    Returns
    -------
    DataFrame
        48 columns give a word's share of the message's words, and six (``char...``) a character's share of
        its characters, both in per cent. ``capitalAve``, ``capitalLong`` and ``capitalTotal`` measure its
        runs of capital letters. The last column is ``spam`` (bool).

    Notes
    -----
    The rows are sorted by class, and 391 repeat an earlier one, so random folds leak unless the repeats
    are dropped or kept together. The good mail is one person's: ``george``, ``hp`` and ``num650`` mark it.

    From Hopkins, Reeber, Forman and Suermondt (1999), Hewlett-Packard Labs, doi:10.24432/C53G6X, under
    CC BY 4.0. Taken from kernlab 0.9-32.

    Examples
    --------
    >>> from lecturekit.datasets import spam
    >>> int(spam().duplicated().sum())
    391
    """
    return read("spam.csv.gz").astype({"spam": bool})


def nist(name: str) -> pd.DataFrame:
    """Load one of NIST's tests of the numerical accuracy of least squares.

    Parameters
    ----------
    name : {"filip", "longley", "pontius", "wampler1"}
        Longley is linear in six inputs. Filip, Pontius and Wampler1 are polynomials of degree 10, 2 and 5.

    Returns
    -------
    DataFrame
        ``y``, then ``x`` or, for Longley, ``x1`` to ``x6``.

    Notes
    -----
    From the NIST Statistical Reference Datasets, a work of the US government. Taken from gretl-data 2022c.

    Examples
    --------
    >>> from lecturekit.datasets import nist
    >>> nist("longley").shape
    (16, 7)
    """
    check_choice(name, "name", _NIST)
    return _read_exactly(f"nist/{name}.csv")


def nist_certified(name: str) -> pd.DataFrame:
    """Load the coefficients that NIST certifies for one of the problems of :func:`nist`.

    Parameters
    ----------
    name : {"filip", "longley", "pontius", "wampler1"}
        The problem.

    Returns
    -------
    DataFrame
        ``estimate`` and ``std_error``, with a row for each coefficient from the intercept ``B0`` up.

    Examples
    --------
    >>> from lecturekit.datasets import nist_certified
    >>> nist_certified("wampler1")["estimate"].tolist()
    [1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
    """
    check_choice(name, "name", _NIST)
    return pd.DataFrame(_read_exactly("nist/certified.csv", index=["dataset", "parameter"]).xs(name))


def breast_cancer() -> pd.DataFrame:
    """Load 30 measurements of the cell nuclei in each of 569 samples from breast masses.

    Returns
    -------
    DataFrame
        The 30 inputs, then ``malignant``. Beware that scikit-learn's own target is 1 for benign.

    Notes
    -----
    The Wisconsin diagnostic data of Wolberg, Mangasarian, Street and Street (1993), doi:10.24432/C5DW2B.
    The UCI repository is reported to list it under CC BY 4.0. Read from scikit-learn's copy.

    Examples
    --------
    >>> from lecturekit.datasets import breast_cancer
    >>> int(breast_cancer()["malignant"].sum())
    212
    """
    from sklearn.datasets import load_breast_cancer  # slow to import, and few lectures need it

    inputs, benign = load_breast_cancer(return_X_y=True, as_frame=True)
    return pd.DataFrame(inputs.assign(malignant=benign == 0))


def diabetes() -> pd.DataFrame:
    """Load ten measurements of 442 patients with diabetes, and the disease's progress a year later.

    Returns
    -------
    DataFrame
        ``age``, ``sex``, ``bmi``, ``bp`` and the blood serum values ``s1`` to ``s6``, not standardised,
        then ``progression``.

    Notes
    -----
    From Efron, Hastie, Johnstone and Tibshirani (2004), read from scikit-learn's copy.

    Examples
    --------
    >>> from lecturekit.datasets import diabetes
    >>> diabetes().shape
    (442, 11)
    """
    from sklearn.datasets import load_diabetes  # slow to import, and few lectures need it

    inputs, progression = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    return pd.DataFrame(inputs.assign(progression=progression))


def mixture() -> GaussianMixtureProblem:
    """Load the book's problem with two inputs and two equally likely classes of ten Gaussians each.

    Returns
    -------
    GaussianMixtureProblem
        Class 0's centres were drawn from N((1, 0), I) and then class 1's from N((0, 1), I), once, with
        ``np.random.default_rng(0)``. Each component has covariance I/5.

    Notes
    -----
    The recipe is that of Hastie, Tibshirani and Friedman (2009), chapter 2. The centres are not theirs, so
    neither is the Bayes risk.

    Examples
    --------
    >>> from lecturekit.datasets import mixture
    >>> mixture()
    GaussianMixtureProblem(inputs=2, components=20, priors=[0.5, 0.5])
    """
    centres = _read_exactly("mixture_centres.csv")
    return GaussianMixtureProblem(centres[["x1", "x2"]], centres["label"], covariance=1 / 5)
