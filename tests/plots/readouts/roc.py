import numpy as np

import lecturekit as lk


def expected(label, score, threshold):
    counts = lk.evaluation.confusion(label, np.array(score) >= threshold)
    curve = lk.evaluation.roc(label, score)
    passed = curve.thresholds >= threshold
    return {
        "TPR": counts.sensitivity,
        "FPR": counts.fpr,
        "area so far": np.trapezoid(curve.tpr[passed], curve.fpr[passed]),
        "share of pairs in order": curve.auc,
    }
