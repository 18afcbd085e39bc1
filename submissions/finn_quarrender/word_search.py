# Finn Quarrender (an invented student): works, but uses the banned library.
from itertools import product


def run(field, queries):
    tall, wide = range(len(field)), range(len(field[0]))
    for query in queries:
        starts = [(i, j) for i, j in product(tall, wide) if field[i][j] == query[0]]
        for (i, j), di, dj in product(starts, (1, -1, 0), (1, -1, 0)):
            ray = {(i + di * t, j + dj * t): want for t, want in enumerate(query)}
            inside = len(ray) == len(query) and all(p in tall and q in wide for p, q in ray)
            if inside and all(field[p][q] == ray[p, q] for p, q in ray):
                for p in tall:
                    print("".join(ray.get((p, q), ".") for q in wide))
                break
        else:
            print(f"Word '{query}' not found.")
        print()


print("Please give the puzzle filename:")
try:
    with open(input()) as src:
        run(*map(str.split, src.read().split("\n\n", 1)))
except FileNotFoundError:
    print("Sorry, the file doesn't exist or cannot be opened.")
