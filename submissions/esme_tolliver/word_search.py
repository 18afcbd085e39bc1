# Esme Tolliver (an invented student): only got as far as left to right.
print("Please give the puzzle filename:")
with open(input()) as puzzle_file:
    parts = puzzle_file.read().split("\n\n", 1)
puzzle_rows = parts[0].split("\n")

for item in parts[1].split():
    where = [number for number, text in enumerate(puzzle_rows) if item in text]
    if where == []:
        print("Word '" + item + "' not found.")
    else:
        for number, text in enumerate(puzzle_rows):
            piece = "." * text.find(item) + item if number == where[0] else ""
            print(piece.ljust(len(text), "."))
    print()
