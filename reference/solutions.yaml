# Solutions whose worth is known; `grader audit` holds the suite to it. A faulty one is a small
# edit of a right one: of word_search.py, unless it names another file.
right:
  walker: {file: styles/walker.py}
  strings: {file: styles/strings.py}
  objects: {file: styles/objects.py}
  eight-ways: {file: styles/eight_ways.py}
  exits-with-the-message:
    edits:
      - replace: "print(\"Sorry, the file doesn't exist or cannot be opened.\")"
        by: "raise SystemExit(\"Sorry, the file doesn't exist or cannot be opened.\")"

faulty:
  no-north-west-or-south-west:
    edits:
      - {replace: "(1, -1),", by: ""}
      - {replace: "(-1, -1),", by: ""}
    score: [85, 95]
    finding: direction
  left-to-right-only:
    edits: [{replace: "in DIRECTIONS:", by: "in DIRECTIONS[:1]:"}]
    score: [0, 59]
    finding: direction
  no-diagonals:
    file: styles/walker.py
    edits: [{replace: "(dy, dx) != (0, 0)", by: "abs(dy + dx) == 1"}]
    score: [74, 74]
    finding: direction
  never-backwards:
    file: styles/strings.py
    edits: [{replace: "lines.append(cells[::-1])", by: "pass"}]
    score: [71, 71]
    finding: direction
  north-east-mistyped:
    file: styles/objects.py
    edits: [{replace: '"NE": (-1, 1)', by: '"NE": (1, 1)'}]
    score: [92, 92]
    finding: direction
  no-east:
    edits: [{replace: "(0, 1),", by: ""}]
    score: [94, 94]
    finding: direction

  negative-rows:
    edits: [{replace: "row < 0 or ", by: ""}]
    score: [90, 99]
    finding: wraps-around
  negative-columns:
    file: styles/walker.py
    edits: [{replace: "0 <= x < width", by: "-width <= x < width"}]
    score: [90, 99]
    finding: wraps-around
  wrapped-letters-not-shown:
    edits:
      - {replace: "col < 0 or ", by: ""}
      - {replace: "picture[row][col] = grid[row][col]", by: "picture[row][col] = grid[row][col] if col >= 0 else '.'"}
    score: [90, 99]
    finding: wraps-around
  edges-joined:
    file: styles/objects.py
    edits:
      - replace: "(cell[0] + step[0], cell[1] + step[1])"
        by: "((cell[0] + step[0]) % self.height, (cell[1] + step[1]) % self.width)"
    score: [85, 99]
    finding: wraps-around

  north-east-over-the-top:
    file: styles/eight_ways.py
    edits: [{replace: "r - len(word) < -1 or c + len", by: "c + len"}]
    score: [90, 99]
    finding: [wraps-around, crash] # in a grid of one row, there is no row -2
  north-west-one-over-the-left:
    file: styles/eight_ways.py
    edits: [{replace: "< -1 or c - len(word) < -1", by: "< -1 or c - len(word) < -2"}]
    score: [90, 99]
    finding: wraps-around
  north-west-and-for-or:
    file: styles/eight_ways.py
    edits: [{replace: "< -1 or c - len", by: "< -1 and c - len"}]
    score: [90, 99]
    finding: wraps-around

  south-west-stops-short-of-the-left:
    file: styles/eight_ways.py
    edits: [{replace: "rows or c - len(word) < -1", by: "rows or c - len(word) < 0"}]
    score: [95, 99]
    finding: edge
  skips-the-top-row:
    edits: [{replace: "row < 0", by: "row <= 0"}]
    score: [50, 90]
    finding: edge
  skips-the-last-column:
    file: styles/walker.py
    edits: [{replace: "0 <= x < width", by: "0 <= x < width - 1"}]
    score: [50, 90]
    finding: edge
  never-starts-in-the-last-row:
    edits: [{replace: "for row in range(len(grid)):", by: "for row in range(len(grid) - 1):"}]
    score: [60, 95]
    finding: edge
  find-must-be-positive:
    file: styles/strings.py
    edits: [{replace: "start >= 0", by: "start > 0"}]
    score: [50, 90]
    finding: edge
  short-diagonals-dropped:
    file: styles/strings.py
    edits: [{replace: "in family.values():", by: "in [c for c in family.values() if len(c) != 2]:"}]
    score: [70, 95]
    finding: edge
  westward-edge:
    file: styles/objects.py
    edits: [{replace: "!= rest[0]:", by: "!= rest[0] or (step == (0, -1) and cell[1] == 0):"}]
    score: [92, 99]
    finding: edge

  height-for-width:
    edits: [{replace: "for col in range(len(grid[0])):", by: "for col in range(len(grid)):"}]
    score: [88, 99]
    finding: non-square
  square-bounds:
    file: styles/walker.py
    edits: [{replace: "0 <= y < height", by: "0 <= y < min(height, width)"}]
    score: [88, 99]
    finding: non-square
  square-canvas:
    file: styles/objects.py
    edits: [{replace: '["."] * self.width', by: '["."] * self.height'}]
    score: [88, 99]
    finding: non-square
  width-from-the-second-row:
    file: styles/walker.py
    edits: [{replace: "len(grid[0])", by: "len(grid[1])"}]
    score: [88, 99]
    finding: non-square
  square-lines:
    file: styles/strings.py
    edits: [{replace: "range(len(grid[r]))", by: "range(min(len(grid), len(grid[r])))"}]
    score: [88, 99]
    finding: non-square

  blank-line-crashes:
    file: styles/objects.py
    edits: [{replace: "filter(None, lines[gap + 1 :])", by: "lines[gap + 1 :]"}]
    score: [97, 99]
    finding: blank-word-line
  whitespace-is-a-word:
    file: styles/walker.py
    edits: [{replace: "if line.strip():", by: 'if line != "\n":'}]
    score: [97, 99]
    finding: blank-word-line
  blank-line-ends-the-list:
    edits: [{replace: "in_grid = False", by: "if not in_grid:\n                break\n            in_grid = False"}]
    score: [97, 99]
    finding: blank-word-line
  splits-at-newlines:
    file: styles/strings.py
    edits: [{replace: "bottom.split()", by: 'bottom.split("\n")'}]
    score: [85, 97]
    finding: blank-word-line
  crashes-on-the-empty-last-line:
    file: styles/eight_ways.py
    edits: [{replace: "file.read().splitlines()", by: 'file.read().split("\n")'}, {replace: '" ".join(lines[rows:]).split()', by: "lines[rows + 1 :]"}]
    score: [85, 97]
    finding: blank-word-line
  shows-a-grid-for-the-empty-last-line:
    file: styles/walker.py
    edits:
      - {replace: "source.readlines()", by: '[line + "\n" for line in source.read().split("\n")]'}
      - {replace: "if line.strip():", by: "if line:"}
    score: [85, 97]
    finding: blank-word-line

  chops-the-last-character:
    file: styles/walker.py
    edits: [{replace: "line.rstrip()", by: "line[:-1]"}]
    score: [97, 99]
    finding: final-newline
  drops-the-last-line:
    file: styles/strings.py
    edits: [{replace: "bottom.split()", by: 'bottom.rpartition("\n")[0].split()'}]
    score: [97, 99]
    finding: final-newline

  one-picture-for-all-words:
    file: styles/walker.py
    edits:
      - {replace: "out = blank_grid()", by: "pass"}
      - {replace: "width = len(grid[0])", by: "width = len(grid[0])\nout = blank_grid()"}
    score: [90, 99]
    finding: stale-marks
  cells-pile-up:
    edits:
      - {replace: "def show(grid, cells):", by: "def show(grid, cells, seen=[]):"}
      - {replace: "    picture = []", by: "    seen += cells\n    cells = seen\n    picture = []"}
    score: [90, 99]
    finding: stale-marks
  partial-matches-stay:
    edits:
      - {replace: "    cells = []\n", by: ""}
      - {replace: "def walk(grid,", by: "def walk(cells, grid,"}
      - {replace: "cells = walk(grid,", by: "cells = walk(marks, grid,"}
      - {replace: "    for row in range(len(grid)):", by: "    marks = []\n    for row in range(len(grid)):"}
    score: [85, 99]
    finding: stale-marks

  prints-every-match:
    file: styles/objects.py
    edits:
      - replace: "            break\n        else:"
        by: "        if not any(puzzle.matches(word)):"
    score: [95, 99]
    finding: repeated-result
  prints-for-each-line:
    file: styles/strings.py
    edits:
      - replace: "        keep = locate(lines, word)\n"
        by: |2
                  found = [line for line in lines if word in line[0]]
                  for line in found[1:]:
                      print(masked(grid, locate([line], word)), end="\n\n")
                  keep = locate(lines, word)
    score: [95, 99]
    finding: repeated-result

  missing-file-crashes:
    edits: [{replace: "except OSError:", by: "except KeyError:"}]
    score: [95, 95]
    finding: missing-file
  missing-file-in-other-words:
    file: styles/strings.py
    edits: [{replace: " or cannot be opened", by: ""}]
    score: [95, 95]
    finding: missing-file
  missing-file-carries-on:
    file: styles/walker.py
    edits: [{replace: "    sys.exit(1)\n", by: ""}]
    score: [95, 95]
    finding: missing-file
  missing-file-asks-again:
    edits: [{replace: "opened.\")\n        return", by: "opened.\")\n        return main()"}]
    score: [95, 95]
    finding: missing-file

  prompt-inside-input:
    edits:
      - {replace: "    print(\"Please give the puzzle filename:\")\n", by: ""}
      - {replace: "input()", by: 'input("Please give the puzzle filename:")'}
    score: [90, 99]
    finding: presentation
  prompt-after-the-read:
    file: styles/walker.py
    edits:
      - {replace: "name = input()\n", by: ""}
      - {replace: 'print("Please', by: "name = input()\nprint(\"Please"}
    score: [90, 99]
    finding: presentation
  prompt-in-other-words:
    file: styles/objects.py
    edits: [{replace: "Please give the puzzle filename:", by: "Which file?"}]
    score: [90, 99]
    finding: presentation
  welcome-before-the-prompt:
    edits: [{replace: "def main():", by: "def main():\n    print('Welcome!')"}]
    score: [90, 99]
    finding: presentation
  trailing-spaces:
    edits: [{replace: 'print("".join(letters))', by: 'print("".join(letters), "")'}]
    score: [90, 99]
    finding: presentation
  no-blank-lines:
    file: styles/strings.py
    edits: [{replace: ', end="\n\n"', by: ""}]
    score: [90, 99]
    finding: presentation
  extra-blank-line:
    edits: [{replace: "filename:\")", by: "filename:\\n\")"}]
    score: [90, 99]
    finding: presentation
  curly-apostrophe:
    edits: [{replace: "doesn't", by: "doesn’t"}]
    score: [90, 99]
    finding: presentation

  stands-still:
    file: styles/walker.py
    edits: [{replace: "(dy, dx) != (0, 0) and ", by: ""}]
    score: [90, 99]
    finding: wrong-output
  row-equal-to-a-word-dropped:
    file: styles/strings.py
    edits: [{replace: "top.split()", by: "[row for row in top.split() if row not in bottom.split()]"}]
    score: [90, 99]
    finding: wrong-output
  one-letter-words-missed:
    edits: [{replace: "if cells is not None:", by: "if cells is not None and len(cells) > 1:"}]
    score: [90, 99]
    finding: wrong-output
  first-start-only:
    file: styles/objects.py
    edits: [{replace: "self.starts[word[0]]:", by: "self.starts[word[0]][:1]:"}]
    score: [80, 99]
    finding: wrong-output
  prefix-counts:
    edits: [{replace: ">= len(grid[0]):\n            return None", by: ">= len(grid[0]):\n            return cells if len(cells) > 2 else None"}]
    score: [90, 99]
    finding: wrong-output
  row-found-by-index:
    edits: [{replace: "for row in range(len(grid)):", by: "for row in map(grid.index, grid):"}]
    score: [90, 99]
    finding: wrong-output
  row-shown-by-index:
    file: styles/eight_ways.py
    edits: [{replace: "for y in range(rows):", by: "for y in map(grid.index, grid):"}]
    score: [90, 99]
    finding: wrong-output
  column-found-by-index:
    file: styles/eight_ways.py
    edits:
      - {replace: "def search(word):", by: "def search(word):\n    columns = list(zip(*grid))"}
      - {replace: "for c in range(cols):", by: "for c in map(columns.index, columns):"}
    score: [90, 99]
    finding: wrong-output
  letter-found-by-index:
    file: styles/eight_ways.py
    edits: [{replace: "for c in range(cols):", by: "for c in map(grid[r].index, grid[r]):"}]
    score: [90, 99]
    finding: wrong-output
  letter-of-the-word-by-index:
    file: styles/walker.py
    edits: [{replace: "for i in range(len(word)):", by: "for i in map(word.index, word):"}]
    score: [30, 99]
    finding: wrong-output
  equal-rows-dropped:
    edits: [{replace: "grid.append(text)", by: "grid += [] if text in grid else [text]"}]
    score: [90, 99]
    finding: wrong-output
  coordinates-joined:
    file: styles/eight_ways.py
    edits: [{replace: "(y, x) in spots", by: 'f"{y}{x}" in [f"{r}{c}" for r, c in spots]'}]
    score: [88, 99]
    finding: wrong-output
  coordinates-in-one-string:
    file: styles/eight_ways.py
    edits: [{replace: "(y, x) in spots", by: 'f"{y}, {x}" in str(spots)'}]
    score: [80, 99]
    finding: wrong-output
  ten-cells-to-a-row:
    file: styles/eight_ways.py
    edits: [{replace: "(y, x) in spots", by: "10 * y + x in [10 * r + c for r, c in spots]"}]
    score: [80, 99]
    finding: wrong-output
  forty-rows-at-most:
    edits: [{replace: "for row in range(len(grid)):", by: "for row in range(len(grid))[:40]:"}]
    score: [90, 99]
    finding: wrong-output
  last-letter-not-compared:
    file: styles/eight_ways.py
    edits:
      - replace: "spots]) == word:"
        by: "spots]) == word or (\n way is south_west and len(spots) > 2 and [grid[y][x] for y, x in spots[:-1]] == list(word[:-1])):"
    score: [90, 99.5]
    finding: wrong-output
  not-found-lines-come-last:
    edits: [{replace: "for word in words:", by: "for word in sorted(words, key=lambda w: not find(grid, w)):"}]
    score: [70, 99]
    finding: wrong-output
  words-in-a-dictionary:
    edits: [{replace: "for word in words:", by: "for word in dict.fromkeys(words):"}]
    score: [90, 99]
    finding: wrong-output
  found-letters-erased:
    file: styles/objects.py
    edits: [{replace: "canvas[r][c] = self.letters[r, c]", by: "canvas[r][c] = self.letters.pop((r, c))"}]
    score: [90, 99]
    finding: wrong-output
  every-error-is-a-missing-file:
    edits:
      - {replace: "col >= len(grid[0])", by: "col > len(grid[0])"}
      - replace: "\n    main()"
        by: "\n    try:\n        main()\n    except Exception:\n        print(\"Sorry, the file doesn't exist or cannot be opened.\")"
    score: [50, 99]
    finding: wrong-output
  file-name-hard-coded:
    edits: [{replace: "open(filename)", by: 'open("puzzle.txt")'}]
    score: [0, 10]
    finding: wrong-output
  finds-nothing:
    edits: [{replace: "cells = find(grid, word)", by: "cells = None"}]
    score: [0, 25]
    finding: wrong-output
  unmasked-grid:
    edits: [{replace: '["."] * len(line)', by: "list(line)"}]
    score: [0, 25]
    finding: wrong-output
  shows-every-letter-of-the-word:
    file: styles/strings.py
    edits:
      - replace: "return cells[start : start + len(word)]"
        by: "return [c for t, line in lines for c, x in zip(line, t) if x in word]"
    score: [0, 75]
    finding: wrong-output
  prints-none:
    edits: [{replace: "            show(grid, cells)", by: "            print(show(grid, cells))"}]
    score: [95, 95]
    finding: slip

  no-upper-bound:
    edits: [{replace: " or row >= len(grid)", by: ""}]
    score: [50, 99]
    finding: crash
  waits-for-enter:
    file: styles/strings.py
    edits: [{replace: "\nmain()", by: "\nmain()\ninput()"}]
    score: [95, 95]
    finding: slip
  uses-itertools:
    file: styles/walker.py
    edits: [{replace: "import sys", by: "import itertools\nimport sys"}]
    score: [0, 0]
    finding: banned-import

  wraps-and-lacks-north-west:
    edits:
      - {replace: "col < 0 or ", by: ""}
      - {replace: "(-1, -1),", by: ""}
    score: [85, 94]
    finding: [direction, wraps-around]
  edge-and-final-newline:
    file: styles/walker.py
    edits:
      - {replace: "0 <= y < height", by: "0 < y < height"}
      - {replace: "line.rstrip()", by: "line[:-1]"}
    score: [50, 90]
    finding: [edge, final-newline]
  three-at-once:
    file: styles/objects.py
    edits:
      - {replace: '"S": (1, 0),', by: ""}
      - {replace: '["."] * self.width', by: '["."] * self.height'}
      - {replace: "filter(None, lines[gap + 1 :])", by: "lines[gap + 1 :]"}
    score: [70, 90]
    finding: [direction, non-square, blank-word-line]
