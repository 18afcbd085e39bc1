"""A class, a dictionary of cells and recursion. collections uses itertools, which is allowed."""

import os
from collections import defaultdict

STEPS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}


class Puzzle:
    def __init__(self, rows):
        self.height, self.width = len(rows), len(rows[0])
        self.letters = {}
        self.starts = defaultdict(list)
        for r, row in enumerate(rows):
            for c, letter in enumerate(row):
                self.letters[r, c] = letter
                self.starts[letter].append((r, c))

    def follow(self, rest, cell, step):
        if self.letters.get(cell) != rest[0]:
            return None
        if len(rest) == 1:
            return [cell]
        tail = self.follow(rest[1:], (cell[0] + step[0], cell[1] + step[1]), step)
        return tail and [cell, *tail]

    def matches(self, word):
        for cell in self.starts[word[0]]:
            for step in STEPS.values():
                path = self.follow(word, cell, step)
                if path:
                    yield path

    def draw(self, path):
        canvas = [["."] * self.width for _ in range(self.height)]
        for r, c in path:
            canvas[r][c] = self.letters[r, c]
        print("\n".join(map("".join, canvas)) + "\n")


def main():
    print("Please give the puzzle filename:")
    try:
        with open(input()) as file:
            lines = [line.strip() for line in file]
    except OSError:
        print("Sorry, the file doesn't exist or cannot be opened.", flush=True)
        os._exit(0)
    gap = lines.index("")
    puzzle = Puzzle(lines[:gap])
    for word in filter(None, lines[gap + 1 :]):
        for path in puzzle.matches(word):
            puzzle.draw(path)
            break
        else:
            print(f"Word '{word}' not found.\n")


if __name__ == "__main__":
    main()
