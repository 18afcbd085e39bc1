# Cleo Marchbanks (an invented student): leaves out north-west and south-west.
MOVES = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1]]


def look(table, target):
    spots = {(x, y): table[y][x] for y in range(len(table)) for x in range(len(table[y]))}
    for x, y in spots:
        if spots[x, y] != target[0]:
            continue
        for move in MOVES:
            trail = [(x + move[0] * k, y + move[1] * k) for k in range(len(target))]
            if [spots.get(spot) for spot in trail] == list(target):
                return trail


def report(table, target):
    trail = look(table, target)
    if not trail:
        print("Word '" + target + "' not found.")
        return
    for y, text in enumerate(table):
        print("".join(ch if (x, y) in trail else "." for x, ch in enumerate(text)))


try:
    print("Please give the puzzle filename:")
    with open(input()) as data:
        table, targets = data.read().split("\n\n", 1)
    for target in targets.split():
        report(table.split(), target)
        print("")
except OSError:
    print("Sorry, the file doesn't exist or cannot be opened.")
