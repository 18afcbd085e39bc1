def load(name):
    try:
        with open(name) as handle:
            halves = handle.read().split("\n\n", 1)
    except OSError:
        return None
    return halves[0].split(), halves[1].split()


def reveal(board, entry):
    # In one long string, each direction is a fixed stride; the newlines stop any wrapping.
    flat = "\n".join(board)
    row = len(board[0]) + 1
    for begin in [i for i, letter in enumerate(flat) if letter == entry[0]]:
        for stride in (1, -1, row, -row, row + 1, -row - 1, row - 1, 1 - row):
            if flat[begin::stride].startswith(entry):
                spots = range(begin, begin + stride * len(entry), stride)
                return "".join(c if i in spots or c == "\n" else "." for i, c in enumerate(flat))
    return ""
