# Ada Brightwater (an invented student): right, with a module of her own.
from grid_tools import load, reveal

print("Please give the puzzle filename:")
puzzle = load(input())
if puzzle is None:
    print("Sorry, the file doesn't exist or cannot be opened.")
else:
    board, wanted = puzzle
    for entry in wanted:
        print(reveal(board, entry) or f"Word '{entry}' not found.")
        print()
