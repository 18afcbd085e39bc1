"""Turns every row, column and diagonal into a string, and lets str.find do the searching."""

import os


def all_lines(grid):
    rows, columns, falling, rising = {}, {}, {}, {}
    for r in range(len(grid)):
        for c in range(len(grid[r])):
            rows.setdefault(r, []).append((r, c))
            columns.setdefault(c, []).append((r, c))
            falling.setdefault(r - c, []).append((r, c))
            rising.setdefault(r + c, []).append((r, c))
    lines = []
    for family in (rows, columns, falling, rising):
        for cells in family.values():
            lines.append(cells)
            lines.append(cells[::-1])
    return [("".join([grid[r][c] for r, c in cells]), cells) for cells in lines]


def locate(lines, word):
    for text, cells in lines:
        start = text.find(word)
        if start >= 0:
            return cells[start : start + len(word)]
    return []


def masked(grid, keep):
    rows = ["." * len(row) for row in grid]
    for r, c in keep:
        rows[r] = rows[r][:c] + grid[r][c] + rows[r][c + 1 :]
    return "\n".join(rows)


def main():
    print("Please give the puzzle filename:")
    path = input()
    if not os.path.isfile(path):
        print("Sorry, the file doesn't exist or cannot be opened.")
        quit()
    with open(path) as file:
        top, _, bottom = file.read().partition("\n\n")
    grid = top.split()
    lines = all_lines(grid)
    for word in bottom.split():
        keep = locate(lines, word)
        print(masked(grid, keep) if keep else f"Word '{word}' not found.", end="\n\n")


main()
