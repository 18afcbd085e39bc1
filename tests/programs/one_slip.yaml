# Right programs in several styles, and one slip of each as [old, new, old, new, ...].
# A style is a file of the repository, or its `files` written out.
word-search:
  assignment: .
  range: [88, 97]
  styles:
    reference:
      copy: reference/word_search.py
      slips:
        welcome: ['def main():', "def main():\n    print('Welcome to my word search!')"]
        done: ["        print()\n", "        print()\n    print('All done.')\n"]
        searching-for: ['        cells = find(grid, word)', "        print(f'Searching for {word}...')\n        cells = find(grid, word)"]
        dumps-the-words: ['    return grid, words', "    print(words)\n    return grid, words"]
        debug-in-the-search: ['                        return cells', "                        print('found at', row, col)\n                        return cells"]
        dashes-between: ["        print()\n", "        print('-' * 20)\n"]
        dash-filler: ['["."] * len', '["-"] * len']
        spaced-grid: ['"".join(letters)', '" ".join(letters)']
        was-not-found: ["' not found.", "' was not found."]
        no-quotes: ["Word '{word}' not found.", "Word {word} not found."]
        file-not-found: ["Sorry, the file doesn't exist or cannot be opened.", "File not found!"]
        capitals: ['= grid[row][col]', '= grid[row][col].upper()']
        pause: ["    main()", "    main()\n    input('Press Enter to exit')"]
        prints-none: ['            show(grid, cells)', '            print(show(grid, cells))']
    script:
      files:
        word_search.py: |
          import sys
          print("Please give the puzzle filename:")
          name = input()
          try:
              f = open(name)
          except IOError:
              sys.stdout.write("Sorry, the file doesn't exist or cannot be opened.\n")
              sys.exit()
          grid = []
          line = f.readline().strip()
          while line != "":
              grid.append(list(line))
              line = f.readline().strip()
          words = f.read().split()
          BLANK = "."
          for w in words:
              spots = []
              for r in range(len(grid)):
                  for c in range(len(grid[0])):
                      if grid[r][c] != w[0]:
                          continue
                      for dr, dc in [(0,1),(1,0),(0,-1),(-1,0),(1,1),(1,-1),(-1,1),(-1,-1)]:
                          path = [(r + dr * k, c + dc * k) for k in range(len(w))]
                          if all(0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == w[k]
                                 for k, (y, x) in enumerate(path)):
                              spots = path
              if spots == []:
                  print("Word '%s' not found." % w)
              else:
                  for r in range(len(grid)):
                      for c in range(len(grid[0])):
                          if (r, c) in spots:
                              print(grid[r][c], end="")
                          else:
                              print(BLANK, end="")
                      print()
              print()
      slips:
        named-filler: ['BLANK = "."', 'BLANK = "_"']
        space-filler: ['BLANK = "."', 'BLANK = " "']
        spaced-by-end: ['[c], end="")', '[c], end=" ")', 'BLANK, end="")', 'BLANK, end=" ")']
        percent-message: ["Word '%s' not found.", "Could not find %s"]
        written-message: ["Sorry, the file doesn't exist or cannot be opened.", "Sorry, that file does not exist."]
        written-heading: ['BLANK = "."', "BLANK = \".\"\nsys.stdout.write('RESULTS\\n')"]
        size-line: ['BLANK = "."', "BLANK = \".\"\nprint('The grid is %d x %d' % (len(grid), len(grid[0])))"]
        echoes-the-grid: ['BLANK = "."', "BLANK = \".\"\nfor row in grid:\n    print(row)"]
        word-as-a-label: ["    else:\n        for r", "    else:\n        print(w + ':')\n        for r"]
        upper-word: ['." % w)', '." % w.upper())']
        echoes-the-name: ['name = input()', "name = input()\nprint('Opening', name)"]
        commas: ["\"Word '%s' not found.\" % w", "\"Word '\", w, \"' not found.\""]
    class:
      files:
        word_search.py: |
          from board import Board

          ERROR = "Sorry, the file doesn't exist or cannot be opened."

          def missing(word):
              return "Word '{}' not found.".format(word)

          def main():
              print("Please give the puzzle filename:")
              try:
                  text = open(input()).read()
              except FileNotFoundError:
                  print(ERROR)
                  return
              top, bottom = text.split("\n\n", 1)
              board = Board(top.split())
              for word in bottom.split():
                  if board.mark(word):
                      result = str(board)
                  else:
                      result = missing(word)
                  print(result)
                  print()

          main()
        board.py: |
          class Board:
              def __init__(self, rows):
                  self.rows = rows
                  self.marked = []

              def at(self, r, c):
                  if 0 <= r < len(self.rows) and 0 <= c < len(self.rows[0]):
                      return self.rows[r][c]
                  return "?"

              def mark(self, word):
                  for r in range(len(self.rows)):
                      for c in range(len(self.rows[0])):
                          if self.at(r, c) == word[0]:
                              for a in (-1, 0, 1):
                                  for b in (-1, 0, 1):
                                      cells = [(r + a * i, c + b * i) for i in range(len(word))]
                                      if (a or b) and "".join(self.at(*p) for p in cells) == word:
                                          self.marked = cells
                                          return True
                  return False

              def __str__(self):
                  lines = []
                  for r, row in enumerate(self.rows):
                      text = ""
                      for c, letter in enumerate(row):
                          text += letter if (r, c) in self.marked else "."
                      lines.append(text)
                  return "\n".join(lines)
      slips:
        returned-message: ["Word '{}' not found.", "The word \\\"{}\\\" is not in the puzzle."]
        constant-message: ["Sorry, the file doesn't exist or cannot be opened.", "Error: cannot open file"]
        filler-in-a-helper: ['else "."', 'else "*"']
        debug-in-a-helper: ['        self.rows = rows', "        self.rows = rows\n        print('DEBUG rows =', len(rows))"]
        upper-in-a-helper: ['lines.append(text)', 'lines.append(text.upper())']
        shouting: ["Word '{}' not found.", "WORD '{}' NOT FOUND."]
        found-prefix: ['result = str(board)', 'result = "Found it!\n" + str(board)']
        bare-pause: ["        print()\n", "        print()\n    input()\n"]
        banner: ['def main():', "def main():\n    print('=' * 30)\n    print('WORD SEARCH')\n    print('=' * 30)"]
    eight-ways:
      copy: reference/styles/eight_ways.py
      slips:
        joined-message: ["\"Word '\" + word + \"' not found.\"", 'word + " not found"']
        hash-filler: ['else "."', 'else "#"']
        indented-grid: ['print(line)', 'print("| " + line + " |")']
        count-at-the-end: ["    print()\n", "    print()\nprint('Searched {} rows'.format(rows))\n"]
        exclaims: ["' not found.", "' not found!"]
    walker:
      copy: reference/styles/walker.py
      slips:
        starred-row: ['print("".join(row))', 'print(*row)']
        comma-row: ['"".join(row)', '",".join(row)']
        goodbye-on-error: ['    sys.exit(1)', "    print('Exiting...')\n    sys.exit(1)"]
        title-word: ["+ word +", "+ word.title() +"]
temperature:
  assignment: examples/temperature
  range: [43, 49]
  also: {word_search.txt: Look at each letter.}
  styles:
    reference:
      copy: examples/temperature/reference/convert.py
      slips:
        pause: ["\n\nmain()", "\n\nmain()\ninput('Press enter to close')"]
        bare-pause: [', celsius)', ", celsius)\n    input()"]
        kept-pause: [', celsius)', ", celsius)\n    wait = input('Hit any key')"]
        landmarks: [', celsius)', ", celsius)\n    print('Note: 14 F = -10 C, 41 F = 5 C, 59 F = 15 C, 77 F = 25 C')"]
    function:
      files:
        convert.py: |
          def to_celsius(f):
              return (f - 32) / 1.8

          print("Temperature in Fahrenheit?")
          degrees = float(input())
          print("That is {:.2f} C".format(to_celsius(degrees)))
      slips:
        printed-pause: ['(degrees)))', "(degrees)))\nprint('Press enter to finish')\ninput()"]
        signature: ['(degrees)))', "(degrees)))\nprint('CS 101, section 7, lab 2, group 14, 2031')"]
word-printer:
  assignment: examples/word_printer
  range: [88, 97]
  styles:
    reference:
      copy: examples/word_printer/reference/word_printer.py
      slips:
        heading: ['def print_big(word):', "def print_big(word):\n    print('Here is your word:')"]
        echo: ['def print_big(word):', "def print_big(word):\n    print(f'You typed {word}')"]
        wide-gap: ['GAP = 0 ', 'GAP = 2 ']
        hashes: ['.replace(".", " ")', '.replace(".", " ").replace("*", "#")']
        underline: ['            print_big(word.upper())', "            print_big(word.upper())\n            print('-' * 5 * len(word))"]
        row-debug: ['        pieces = []', "        pieces = []\n        print('row', row)"]
        pause: ["\n\nmain()", "\n\nmain()\ninput('Press enter to quit')"]
    loops:
      files:
        word_printer.py: |
          import sys

          def lit(ch, r, c):
              if ch == "C":
                  return c > 0 if r in (0, 4) else c == 0
              if ch == "A":
                  return r == 2 or (abs(c - 2) == min(r, 2))
              if ch == "T":
                  return r == 0 or c == 2
              if ch == "D":
                  return c < 4 if r in (0, 4) else c in (0, 4)
              if ch == "O":
                  return 0 < c < 4 if r in (0, 4) else c in (0, 4)
              return c > 0 if r in (0, 4) else c == 0 or (r, c) == (3, 4) or (r == 2 and c > 1)

          word = input("Word: ")
          while word != "END":
              if word == "" or any(ch not in "CATDOG" for ch in word.upper()):
                  sys.stdout.write("Invalid word\n")
              else:
                  for r in range(5):
                      for ch in word.upper():
                          for c in range(5):
                              if lit(ch, r, c):
                                  print("*", end="")
                              else:
                                  print(" ", end="")
                      print()
              word = input("Word: ")
      slips:
        gap-print: ["            print()", "                print(' ', end='')\n            print()"]
        hash-ink: ['print("*", end', 'print("#", end']
        dot-paper: ['print(" ", end', 'print(".", end']
        valid: ['        for r in range(5):', "        print('Valid word!')\n        for r in range(5):"]
        written-label: ['        for r in range(5):', "        sys.stdout.write('Word %s:\\n' % word)\n        for r in range(5):"]
        tab-first: ['            for ch in word.upper():', "            print('\\t', end='')\n            for ch in word.upper():"]
    rows:
      files:
        word_printer.py: |
          from font import FONT

          class Banner:
              def __init__(self, word):
                  self.word = word.upper()

              def ok(self):
                  return len(self.word) > 0 and set(self.word) <= set(FONT)

              def text(self):
                  out = ""
                  for i in range(5):
                      for ch in self.word:
                          out += FONT[ch][i]
                      out += "\n"
                  return out

          while True:
              typed = input("Enter a word: ")
              if typed == "END":
                  break
              banner = Banner(typed)
              if banner.ok():
                  print(banner.text())
              else:
                  print("Try again with C, A, T, D, O, G")
        font.py: |
          FONT = {
              "C": [" ****", "*    ", "*    ", "*    ", " ****"],
              "A": ["  *  ", " * * ", "*****", "*   *", "*   *"],
              "T": ["*****", "  *  ", "  *  ", "  *  ", "  *  "],
              "D": ["**** ", "*   *", "*   *", "*   *", "**** "],
              "O": [" *** ", "*   *", "*   *", "*   *", " *** "],
              "G": [" ****", "*    ", "* ***", "*   *", " ****"],
          }
      slips:
        added-gap: ['FONT[ch][i]', 'FONT[ch][i] + " "']
        heading-in-the-text: ['out = ""', 'out = "Big letters:\n"']
        debug-list: ['        out = ""', "        print(list(self.word))\n        out = \"\""]
        bars: ['FONT[ch][i]', 'f"{FONT[ch][i]}|"']
minimal:
  assignment: examples/minimal
  range: [88, 97]
  styles:
    reference:
      copy: examples/minimal/reference/double.py
      slips:
        small-t: ['Twice', 'twice']
        colon: ['that is"', 'that is:"']
        reworded: ['Twice that is', 'The double is']
        bare-number: ['"Twice that is", ', '']
        thanks: ['* 2)', "* 2)\nprint('Thanks for playing!')"]
        debug: ['print("T', "print('number =', number)\nprint(\"T"]
        no-space: ['* 2)', '* 2, sep="")']
        pause: ['* 2)', "* 2)\ninput()"]
        period: ['print("Twice that is", number * 2)', 'print(f"Twice that is {number * 2}.")']
        names-the-input: ['print("Twice that is", number * 2)', 'print(f"Twice {number} is {number * 2}")']
    function:
      files:
        double.py: |
          import sys

          def describe(n):
              message = "Twice that is " + str(n + n)
              return message

          def main():
              n = int(input("Give a whole number: "))
              sys.stdout.write(describe(n) + "\n")

          if __name__ == "__main__":
              main()
      slips:
        built-message: ['Twice that is ', 'Result: ']
        upper: ['return message', 'return message.upper()']
        percent: ['"Twice that is " + str(n + n)', '"Doubled it is %d!" % (n + n)']
        format: ['"Twice that is " + str(n + n)', '"{} doubled = {}".format(n, n + n)']
        typo: ['Twice that', 'Twise that']
        own-line: ['is " +', 'is:\n" +']
