import numpy as np
from sklearn import metrics


def expected(ill, size, said):
    y, forecast = (np.arange(size) < np.c_[ill]).ravel(), np.repeat(said, size)
    return {
        "AUC": metrics.roc_auc_score(y, forecast),
        "Brier score": metrics.brier_score_loss(y, forecast),
        "log score": "infinite" if {0, 1} & set(said) else metrics.log_loss(y, forecast),
    }
