# Greta Halloway (an invented student): right answers, with the prompt inside input().
def trace(cells, text):
    for origin in cells:
        if cells[origin] == text[0]:
            for heading in (1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j):
                points = [origin + heading * k for k in range(len(text))]
                if "".join(cells.get(point, "?") for point in points) == text:
                    return set(points)
    return set()


def main():
    choice = input("Please give the puzzle filename: ")
    try:
        with open(choice) as given:
            upper, lower = given.read().split("\n\n", 1)
    except OSError:
        return print("Sorry, the file doesn't exist or cannot be opened.")
    block = upper.split()
    cells = {complex(x, y): c for y, strip in enumerate(block) for x, c in enumerate(strip)}
    for text in lower.split():
        points = trace(cells, text)
        shown = "".join(cells[point] if point in points else "." for point in cells)
        for at in range(0, len(shown) if points else 0, len(block[0])):
            print(shown[at : at + len(block[0])])
        print("" if points else f"Word '{text}' not found.\n")


main()
