from scipy import stats
from scipy.spatial.distance import pdist


def distance_and_repair(sheet):
    least = pdist(sheet.tables[0], "cityblock").min() / 2
    return [least, max(w for w in range(8) if w < least - w)]


def decoding_by_hinge(sheet):
    scores = sheet.after("scores are", 4)
    totals = [sum(max(1 - c * s, 0) for c, s in zip(row, scores, strict=True)) for row in sheet.tables[0]]
    return f"Class {'ABCD'[totals.index(min(totals))]}"


def no_spare_bits(sheet):
    K, wrong = sheet.numbers
    return stats.binom.sf(0, int(K - 1).bit_length(), wrong)


def a_bound_from_the_distance(sheet):
    bits, distance, wrong = sheet.numbers
    return stats.binom.sf((distance - 1) // 2, bits, wrong)


def how_far_apart_rows_can_be(sheet):
    K, B = map(int, sheet.numbers[:2])
    return [
        pdist([[(row + column) % K < K / 2 for column in range(B)] for row in range(K)], "hamming").mean() * B
    ]
