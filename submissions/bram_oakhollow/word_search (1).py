# Bram Oakhollow (an invented student): right, and handed in under a browser's file name.
import re


def answer(rows, term):
    text = "#".join(rows)
    size = len(rows[0])
    for skip in (0, size, size + 1, size - 1):
        for spelling in (term, term[::-1]):
            hit = re.search(f".{{{skip}}}".join(spelling), text)
            if hit:
                result = list(re.sub("[a-z]", ".", text))
                result[hit.start() : hit.end() : skip + 1] = spelling
                return "".join(result).replace("#", "\n")
    return f"Word '{term}' not found"


print("Please give the puzzle filename:")
try:
    with open(input()) as stream:
        content = stream.read().splitlines()
except FileNotFoundError:
    print("Sorry, the file doesn't exist or cannot be opened.")
    exit()
split_at = content.index("")
for term in " ".join(content[split_at:]).split():
    print(answer(content[:split_at], term) + "\n")
