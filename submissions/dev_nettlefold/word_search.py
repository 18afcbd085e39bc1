# Dev Nettlefold (an invented student): trusts IndexError to catch every edge.
import os.path


def fits(letters, w, a, b, da, db):
    try:
        return all(letters[a + n * da][b + n * db] == w[n] for n in range(len(w)))
    except IndexError:
        return False


def solve(letters, w):
    for a, line in enumerate(letters):
        for b in [b for b in range(len(line)) if line[b] == w[0]]:
            for code in (0, 1, 2, 3, 5, 6, 7, 8):
                da, db = code // 3 - 1, code % 3 - 1
                if fits(letters, w, a, b, da, db):
                    dots = [list("." * len(line)) for _ in letters]
                    for n, ch in enumerate(w):
                        dots[a + n * da][b + n * db] = ch
                    return "\n".join("".join(d) for d in dots)
    return f"Word '{w}' not found."


print("Please give the puzzle filename:")
fname = input()
if os.path.exists(fname):
    letters = []
    with open(fname) as f:
        while line := f.readline().strip():
            letters.append(line)
        for w in f.read().split():
            print(solve(letters, w), end="\n\n")
else:
    print("Sorry, the file doesn't exist or cannot be opened.")
