"""The handout's hint, taken literally: walk all eight directions from every cell."""

import sys


def spells(word, y, x, dy, dx):
    i = 0
    while i < len(word):
        if not (0 <= y < height and 0 <= x < width):
            return False
        if grid[y][x] != word[i]:
            return False
        y, x, i = y + dy, x + dx, i + 1
    return True


def blank_grid():
    return [["." for _ in range(width)] for _ in range(height)]


def search(word):
    for y in range(height):
        for x in range(width):
            for dy in (-1, 0, 1):
                for dx in (-1, 0, 1):
                    if (dy, dx) != (0, 0) and spells(word, y, x, dy, dx):
                        out = blank_grid()
                        for i in range(len(word)):
                            out[y + i * dy][x + i * dx] = word[i]
                        for row in out:
                            print("".join(row))
                        return True
    return False


print("Please give the puzzle filename:")
name = input()
try:
    with open(name) as source:
        lines = source.readlines()
except FileNotFoundError:
    print("Sorry, the file doesn't exist or cannot be opened.")
    sys.exit(1)

gap = lines.index("\n")
grid = [line.strip() for line in lines[:gap]]
height = len(grid)
width = len(grid[0])
for line in lines[gap + 1 :]:
    if line.strip():
        word = line.rstrip()
        if not search(word):
            print("Word '" + word + "' not found")
        print()
