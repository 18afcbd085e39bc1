"""Word search: read a puzzle file, then show where each of its words stands."""

# One step in each direction, as (change of row, change of column).
DIRECTIONS = [
    (0, 1),  # east
    (0, -1),  # west
    (1, 0),  # south
    (-1, 0),  # north
    (1, 1),  # south-east
    (-1, 1),  # north-east
    (1, -1),  # south-west
    (-1, -1),  # north-west
]


def read_puzzle(file):
    """Return the grid, as a list of strings, and the list of words."""
    grid = []
    words = []
    in_grid = True
    for line in file:
        text = line.strip()
        if text == "":
            in_grid = False
        elif in_grid:
            grid.append(text)
        else:
            words.append(text)
    return grid, words


def walk(grid, word, row, col, row_step, col_step):
    """Return the cells that spell the word from here in this direction, or None."""
    cells = []
    for letter in word:
        if row < 0 or row >= len(grid):
            return None
        if col < 0 or col >= len(grid[0]):
            return None
        if grid[row][col] != letter:
            return None
        cells.append((row, col))
        row += row_step
        col += col_step
    return cells


def find(grid, word):
    """Return the cells in which the word stands, or None if it is not in the grid."""
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == word[0]:
                for row_step, col_step in DIRECTIONS:
                    cells = walk(grid, word, row, col, row_step, col_step)
                    if cells is not None:
                        return cells
    return None


def show(grid, cells):
    """Print the grid with a period in place of every letter outside these cells."""
    picture = []
    for line in grid:
        picture.append(["."] * len(line))
    for row, col in cells:
        picture[row][col] = grid[row][col]
    for letters in picture:
        print("".join(letters))


def main():
    print("Please give the puzzle filename:")
    filename = input()
    try:
        with open(filename) as file:
            grid, words = read_puzzle(file)
    except OSError:
        print("Sorry, the file doesn't exist or cannot be opened.")
        return

    for word in words:
        cells = find(grid, word)
        if cells is None:
            print(f"Word '{word}' not found.")
        else:
            show(grid, cells)
        print()


if __name__ == "__main__":
    main()
