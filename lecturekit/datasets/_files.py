"""Read a table that is shipped with the package."""

from importlib.resources import files
from typing import Literal

import pandas as pd


def read(name: str, dtype: type[str] | None = None) -> pd.DataFrame:
    with files("lecturekit.datasets").joinpath(f"data/{name}").open("rb") as file:
        packing: Literal["gzip"] | None = "gzip" if name.endswith(".gz") else None
        # Only an empty field is missing. pandas would also take the category "None" for one.
        return pd.read_csv(file, compression=packing, dtype=dtype, keep_default_na=False, na_values=[""])
