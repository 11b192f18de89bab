import numpy as np

import lecturekit as lk


def expected(codes, code, received):
    distances = lk.multiclass.distances(
        [2 * np.array(received) - 1], 2 * np.array(codes[code]) - 1, decoding="hamming"
    )[0]
    return {
        "bits flipped": distances[0],
        "nearest": ", ".join(map(str, np.flatnonzero(distances == distances.min()))),
    }
