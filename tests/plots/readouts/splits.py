import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeRegressor


def expected(x, y, cuts, greedy):
    x, y = np.array(x), pd.Series(y)
    if greedy:
        side, leaf = (DecisionTreeRegressor(max_depth=d, random_state=0).fit(x, y).apply(x) for d in (1, 2))
    else:
        side, after_yes, after_no = (x[:, cut["axis"]] <= cut["at"] for cut in cuts)
        leaf = 2 * side + np.where(side, after_yes, after_no)
    return {
        "gain of the first question": len(y) * y.groupby(side).transform("mean").var(ddof=0),
        "leaves": len(set(leaf)),
        "RSS": np.sum((y - y.groupby(leaf).transform("mean")) ** 2),
    }
