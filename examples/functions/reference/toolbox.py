def median(numbers):
    """The middle one in order of size, or the mean of the two middle ones."""
    if not numbers:
        raise ValueError("there are no numbers")
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def digit_sum(number):
    """Adds the digits of a whole number, 0 or more."""
    if number < 10:
        return number
    return number % 10 + digit_sum(number // 10)


class Tally:
    """Counts votes."""

    def __init__(self):
        self.votes = {}

    def add(self, name):
        self.votes[name] = self.count(name) + 1

    def count(self, name):
        return self.votes.get(name, 0)

    def leaders(self):
        """Those with the most votes, in alphabetical order."""
        most = max(self.votes.values(), default=0)
        return sorted(name for name in self.votes if self.votes[name] == most)
