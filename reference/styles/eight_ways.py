"""One function for each direction, each with bounds of its own."""


def east(word, r, c):
    if c + len(word) > cols:
        return []
    return [(r, c + i) for i in range(len(word))]


def west(word, r, c):
    if c - len(word) < -1:
        return []
    return [(r, c - i) for i in range(len(word))]


def south(word, r, c):
    if r + len(word) > rows:
        return []
    return [(r + i, c) for i in range(len(word))]


def north(word, r, c):
    if r - len(word) < -1:
        return []
    return [(r - i, c) for i in range(len(word))]


def south_east(word, r, c):
    if r + len(word) > rows or c + len(word) > cols:
        return []
    return [(r + i, c + i) for i in range(len(word))]


def north_east(word, r, c):
    if r - len(word) < -1 or c + len(word) > cols:
        return []
    return [(r - i, c + i) for i in range(len(word))]


def south_west(word, r, c):
    if r + len(word) > rows or c - len(word) < -1:
        return []
    return [(r + i, c - i) for i in range(len(word))]


def north_west(word, r, c):
    if r - len(word) < -1 or c - len(word) < -1:
        return []
    return [(r - i, c - i) for i in range(len(word))]


def search(word):
    for r in range(rows):
        for c in range(cols):
            if grid[r][c] == word[0]:
                for way in WAYS:
                    spots = way(word, r, c)
                    if "".join([grid[y][x] for y, x in spots]) == word:
                        return spots
    return []


def show(spots):
    for y in range(rows):
        line = ""
        for x in range(cols):
            line += grid[y][x] if (y, x) in spots else "."
        print(line)


WAYS = [north, north_east, east, south_east, south, south_west, west, north_west]

print("Please give the puzzle filename:")
try:
    with open(input()) as file:
        lines = file.read().splitlines()
except OSError:
    print("Sorry, the file doesn't exist or cannot be opened.")
    exit()

grid = lines[: lines.index("")]
rows, cols = len(grid), len(grid[0])
for word in " ".join(lines[rows:]).split():
    spots = search(word)
    if spots:
        show(spots)
    else:
        print("Word '" + word + "' not found.")
    print()
