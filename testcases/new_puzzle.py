"""Makes a new word-search puzzle, and the output that your program should give for it.

    python new_puzzle.py                       writes my_cases/puzzle-1.in and puzzle-1.out
    python new_puzzle.py 8 12                  the same, with 8 rows and 12 columns
    python check.py word_search.py --cases my_cases

You may copy from this program. It never searches: it remembers where it put each word.
"""

import os
import random
import sys

FOLDER = "my_cases"
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
HIDDEN_WORDS = 3
LONGEST_WORD = 5


def empty_grid(height, width):
    grid = []
    for _ in range(height):
        grid.append(["."] * width)
    return grid


def as_text(grid):
    text = ""
    for row in grid:
        text += "".join(row) + "\n"
    return text


def take_word(unused, length):
    """No letter is used twice, so no word can turn up a second time by accident."""
    word = ""
    for _ in range(length):
        word += unused.pop()
    return word


def free_cells(grid, length):
    """Choose a straight line of empty cells. Return an empty list if we have no luck."""
    for _ in range(200):
        row = random.randrange(len(grid))
        col = random.randrange(len(grid[0]))
        row_step = random.choice([-1, 0, 1])
        col_step = random.choice([-1, 0, 1])
        cells = []
        while 0 <= row < len(grid) and 0 <= col < len(grid[0]):
            if grid[row][col] != "." or (row, col) in cells:
                break
            cells.append((row, col))
            if len(cells) == length:
                return cells
            row += row_step
            col += col_step
    return []


def make_puzzle(height, width):
    """Return the text of the puzzle file, and the text of the right output."""
    unused = list(ALPHABET)
    random.shuffle(unused)
    grid = empty_grid(height, width)
    words = ""
    output = "Please give the puzzle filename:\n"

    for _ in range(HIDDEN_WORDS):
        word = take_word(unused, random.randint(2, LONGEST_WORD))
        cells = free_cells(grid, len(word))
        answer = empty_grid(height, width)
        for index, (row, col) in enumerate(cells):
            grid[row][col] = word[index]
            answer[row][col] = word[index]
        words += word + "\n"
        if cells:
            output += as_text(answer) + "\n"
        else:
            output += f"Word '{word}' not found.\n\n"

    absent = take_word(unused, 3)
    words += absent + "\n"
    output += f"Word '{absent}' not found.\n\n"

    for row in grid:
        for col in range(width):
            if row[col] == ".":
                row[col] = random.choice(unused)
    return as_text(grid) + "\n" + words, output


def main():
    sizes = sys.argv[1:] or [str(random.randint(4, 10)), str(random.randint(4, 10))]
    if len(sizes) != 2 or not all(size.isdecimal() and int(size) > 0 for size in sizes):
        sys.exit("Give the number of rows and the number of columns, or nothing.")
    puzzle, output = make_puzzle(int(sizes[0]), int(sizes[1]))

    os.makedirs(FOLDER, exist_ok=True)
    number = 1
    while os.path.exists(os.path.join(FOLDER, f"puzzle-{number}.in")):
        number += 1
    name = os.path.join(FOLDER, f"puzzle-{number}")
    with open(name + ".in", "w") as file:
        file.write(puzzle)
    with open(name + ".out", "w") as file:
        file.write(output)
    print(f"Wrote {name}.in and {name}.out")


if __name__ == "__main__":
    main()
