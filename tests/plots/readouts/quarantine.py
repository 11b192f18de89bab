import numpy as np

import lecturekit as lk


def expected(forecast, share, low, high, lost, doubt):
    q = np.array(forecast)
    risks = lk.decision.conditional_risk(np.c_[1 - q, q], lk.decision.with_doubt([[0, lost], [1, 0]], doubt))
    decided = np.select([q < low, q < high], [0, 2], 1)
    return {
        "from": low,
        "to": high,
        "your cost": risks[np.arange(len(q)), decided] @ share,
        "least possible": risks.min(axis=1) @ share,
    }
