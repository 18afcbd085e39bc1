import statistics
from collections import Counter


def median(values):
    if len(values) == 0:
        raise ValueError
    return statistics.median(values)


def digit_sum(n):
    return 0 if n == 0 else digit_sum(n // 10) + n % 10


class Tally:
    def __init__(self):
        self._seen = Counter()

    def add(self, name):
        self._seen[name] += 1

    def count(self, name):
        return self._seen[name]

    def leaders(self):
        top = [count for _, count in self._seen.most_common(1)]
        return [name for name in sorted(self._seen) if self._seen[name] in top]


if __name__ == "__main__":
    print(digit_sum(int(input("Try a number: "))))
