# Hugo Pemberley (an invented student): assumes a square, and chops each line's last character.
print("Please give the puzzle filename:")
try:
    with open(input()) as inp:
        everything = [raw[:-1] for raw in inp]
except OSError:
    everything = [""]
    print("Sorry, the file doesn't exist or cannot be opened.")
n = everything.index("")

for key in "\n".join(everything[n:]).split():
    solution = None
    for pos in range(n * n):
        if everything[pos // n][pos % n] != key[0]:
            continue
        for v, h in zip([0, 0, 1, 1, 1, -1, -1, -1], [1, -1, 0, 1, -1, 0, 1, -1], strict=True):
            r, c, used = pos // n, pos % n, []
            while len(used) < len(key) and min(r, c) >= 0 and max(r, c) < n:
                used.append((r, c))
                r, c = r + v, c + h
            if "".join(everything[r][c] for r, c in used) == key:
                solution = used
    if solution is None:
        print(f"Word '{key}' not found.")
    for r in range(n if solution else 0):
        print(*[everything[r][c] if (r, c) in solution else "." for c in range(n)], sep="")
    print()
