# More one-slip programs, most of them on assignments unlike the shipped ones.
word-search:
  assignment: .
  styles:
    objects:
      copy: reference/styles/objects.py
      slips:
        tilde-filler: ['["."] * self.width', '["~"] * self.width']
        numbered: ['    for word in filter(None, lines[gap + 1 :]):', "    for n, word in enumerate(filter(None, lines[gap + 1 :])):\n        print(f'--- {n + 1} ---')"]
        sorry-for-a-word: ["Word '{word}' not found.", "Sorry, {word} isn't there."]
        path-debug: ['        canvas = [', "        print('path:', path)\n        canvas = ["]
    strings:
      copy: reference/styles/strings.py
      slips:
        x-filler: ['"." * len(row)', '"X" * len(row)']
        repr-quotes: ["Word '{word}' not found.", "{word!r} not found"]
        farewell: ["\nmain()", "\nmain()\nprint('Thank you for using Word Search 1.0')"]
        pause-on-error: ['        quit()', "        input('Press any key')\n        quit()"]
        upper-result: ['return "\n".join(rows)', 'return "\n".join(rows).upper()']
word-printer:
  assignment: examples/word_printer
  styles:
    reference:
      copy: examples/word_printer/reference/word_printer.py
      slips:
        count: ['            print_big(word.upper())', "            print_big(word.upper())\n            print('(%d letters)' % len(word))"]
        starred: ['(" " * GAP).join(pieces)', '*pieces']
        quoted-rows: ['print((" " * GAP).join(pieces))', 'print(">", "".join(pieces))']
temperature:
  assignment: examples/temperature
  range: [43, 49]
  also: {word_search.txt: Look at each letter.}
  styles:
    reference:
      copy: examples/temperature/reference/convert.py
      slips:
        stdin-pause: ["\n\nmain()", "\n\nmain()\nimport sys\nsys.stdin.readline()"]
minimal:
  assignment: examples/minimal
  styles:
    reference:
      copy: examples/minimal/reference/double.py
      slips:
        equation: ['"Twice that is", number * 2', 'number, "x 2 =", number * 2']
        two-prints: ['"Twice that is", number * 2)', "\"Twice that is\")\nprint(number * 2)"]
table:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 2}, {input: 4}, {input: 11}, {input: 7, hidden: true}]}"
    reference/main.py: |
      rows = int(input("Rows: "))
      print("n\tsquare\tcube")
      for n in range(1, rows + 1):
          print(n, n ** 2, n ** 3, sep="\t")
  slips:
    spaces: [', sep="\t"', '']
    header: ['n\tsquare\tcube', 'N\tSquared\tCubed']
    rule: ["cube\")\n", "cube\")\nprint('-' * 24)\n"]
menu:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: \"1\\n5\\n3\"}, {input: \"2\\n9\\n1\\n4\\n3\"}, {input: \"7\\n3\"}, {input: \"1\\n8\\n2\\n6\\n3\"}, {input: \"1\\n2\\n1\\n2\\n3\", hidden: true}]}"
    reference/main.py: |
      balance = 0
      while True:
          print("1. Deposit")
          print("2. Withdraw")
          print("3. Quit")
          choice = input("Choice: ")
          if choice == "1":
              balance += int(input("Amount: "))
              print("Balance:", balance)
          elif choice == "2":
              amount = int(input("How much: "))
              if amount > balance:
                  print("Insufficient funds")
              else:
                  balance -= amount
                  print(f"Balance: {balance}")
          elif choice == "3":
              print("Goodbye")
              break
          else:
              print("Invalid choice")
  slips:
    item: ['2. Withdraw', '2) Withdraw']
    every-item: ['1. Deposit', '1) Deposit', '2. Withdraw', '2) Withdraw', '3. Quit', '3) Quit']
    items-in-one-print: ['"1. Deposit")', '"1 - Deposit\n2 - Withdraw\n3 - Quit")', 'print("2. Withdraw")', pass, 'print("3. Quit")', pass]
    small-items: [Deposit, deposit, Withdraw, withdraw, Quit, quit]
    other-item: [Quit, Exit]
    no-money: ['Insufficient funds', 'Not enough money']
    bye: ['Goodbye', 'Bye!']
    turned-complaint: ['Invalid choice', 'Choice invalid']
    complaint: ['Invalid choice', 'Error, try again']
    funds: ['Insufficient funds', 'Not enough funds!']
    both-balances: ['"Balance:", ', '"Your balance is", ', 'Balance: {', 'Your balance is {']
out-files:
  assignment:
    config.yaml: "program: main.py"
    testcases/a.in: "Ana\n2011\n"
    testcases/a.out: "Name? Year? Hello, Ana!\nYou turn 20 this year.\n"
    testcases/b.in: "Bo\n1990\n"
    testcases/b.out: "Name? Year? Hello, Bo!\nYou turn 41 this year.\n"
  files:
    main.py: |
      name = input("Name? ")
      year = int(input("Year? "))
      print("Hello, " + name + "!")
      print("You turn", 2031 - year, "this year.")
  slips:
    commas: ['"Hello, " + name + "!"', '"Hello,", name, "!"']
    prompt: ['Year? ', 'Year of birth: ']
    reworded: ['"You turn"', '"You will be"']
leap:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 2000}, {input: 1900}, {input: 2024}, {input: 2023}, {input: 2100, hidden: true}]}"
    reference/main.py: |
      year = int(input("Year: "))
      if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0):
          print(f"{year} is a leap year.")
      else:
          print(f"{year} is not a leap year.")
  slips:
    shouted-not: ['is not', 'is NOT']
    title: ['if year', "print('Checking...')\nif year"]
driver:
  assignment:
    config.yaml: "program: main.py"
    testcases/one.py: "from main import Stack\ns = Stack()\ns.push(4)\ns.push(9)\nprint(s)\n"
    testcases/one.out: "Stack of 2: 4, 9\n"
    testcases/two.py: "from main import Stack\ns = Stack()\nfor k in (7, 1, 5):\n    s.push(k)\nprint(s)\n"
    testcases/two.out: "Stack of 3: 7, 1, 5\n"
  files:
    main.py: |
      class Stack:
          def __init__(self):
              self.items = []

          def push(self, item):
              self.items.append(item)

          def __str__(self):
              return f"Stack of {len(self.items)}: " + ", ".join(map(str, self.items))
  slips:
    debug: ['append(item)', "append(item)\n        print('pushed', item)"]
    separator: ['", ".join', '",".join']
    own-test: ["self.items))\n", "self.items))\n\nprint('Testing my stack')\n"]
    own-stack: ["self.items))\n", "self.items))\n\nmine = Stack()\nmine.push(3)\nprint(mine)\n"]
    own-loop: ["self.items))\n", "self.items))\n\nmine = Stack()\nfor k in range(3):\n    mine.push(k)\n    print(mine)\nprint(mine.items)\n"]
    own-file: ["self.items))\n", "self.items))\n\nprint('Testing')\nmine = Stack()\nfor item in open('mine.txt'):\n    mine.push(item)\nprint(mine)\n"]
    own-unittest: ["self.items))\n", "self.items))\n\nimport unittest\nunittest.main()\n"]
    unguarded-main: ["self.items))\n", "self.items))\n\ndef main():\n    print(Stack())\n    input()\nmain()\n"]
calls:
  assignment:
    config.yaml: "{program: main.py, cases: [{call: countdown(3)}, {call: countdown(1)}, {call: countdown(6), hidden: true}]}"
    reference/main.py: |
      def countdown(n):
          for k in range(n, 0, -1):
              print(k)
          print("Lift off!")
  slips:
    closing-word: ['Lift off!', 'Liftoff']
    dots: ['print(k)', 'print(k, "...")']
    asks-on-import: ['off!")', "off!\")\nn = int(input('From: '))\nm = n + 1\ncountdown(m)"]
one-visible-case:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: \"4\\n10\"}, {input: \"3\\n8\", hidden: true}]}"
    reference/main.py: |
      a = int(input("First: "))
      b = int(input("Second: "))
      print("The average is", (a + b) / 2)
  slips:
    label: ['The average is', 'Mean:']
    thanks: ['/ 2)', "/ 2)\nprint('Have a nice day')"]
word-search-again:
  assignment: .
  styles:
    reference:
      copy: reference/word_search.py
      slips:
        said-by-a-helper: ['def main():', "def say(text):\n    print(text)\n\ndef main():", "print(f\"Word '{word}' not found.\")", "say(f'{word} was not found')"]
        done-by-a-helper: ['def main():', "def say(text):\n    print(text)\n\ndef main():", "print(f\"Word '{word}' not found.\")", "say(f\"Word '{word}' not found.\")", "        print()\n", "        print()\n    say('Done!')\n"]
        all-in-capitals: ['text = line.strip()', 'text = line.strip().upper()']
        grid-and-words-in-capitals: ['grid.append(text)', 'grid.append(text.upper())', 'words.append(text)', 'words.append(text.upper())']
        found-heading: ['            show(grid, cells)', "            print(f\"Word '{word}' found:\")\n            show(grid, cells)"]
        word-alone: ['        cells = find(grid, word)', "        print(word)\n        cells = find(grid, word)"]
        echoes-the-puzzle: ['    for word in words:', "    for line in grid:\n        print(line)\n    for word in words:"]
        row-as-a-list: ['print("".join(letters))', 'print(letters)']
        to-stdout: ["print(f\"Word '{word}' not found.\")", "import sys; print(f'No {word} here', file=sys.stdout)"]
        block-of-debug: ['    for word in words:', "    print('grid:', grid)\n    print('words:', words)\n    for word in words:"]
        framed: ['    for word in words:', "    print('=' * 20)\n    print('Results')\n    print('=' * 20)\n    for word in words:"]
        inner-debug: ['        row += row_step', "        print(row, col)\n        row += row_step"]
        truth: ['        if cells is None:', "        print(cells is not None)\n        if cells is None:"]
        pause-after-each: ["        print()\n", "        print()\n    while input('Quit? ') == 'n':\n        pass\n"]
        pretty: ['    for word in words:', "    from pprint import pprint\n    pprint(words)\n    for word in words:"]
        zero-filler: ['["."] * len', '["0"] * len']
        padded-filler: ['["."] * len', '[". "] * len', '= grid[row][col]', '= grid[row][col] + " "']
        prints-main: ["    main()", "    print(main())"]
        tally: ["        print()\n", "        print()\n    print(len(words), 'words searched,', sum(not find(grid, w) for w in words), 'not found')\n"]
word-printer-again:
  assignment: examples/word_printer
  styles:
    reference:
      copy: examples/word_printer/reference/word_printer.py
      slips:
        dots-stay: ['.replace(".", " ")', '.replace(".", ".")']
        by-end: ['        print((" " * GAP).join(pieces))', "        for piece in pieces:\n            print(piece, end=' ')\n        print()"]
        word-alone: ['def print_big(word):', "def print_big(word):\n    print(word)"]
        star-rule: ['def print_big(word):', "def print_big(word):\n    print('~' * 40)"]
        truth: ['        if is_valid', "        print(is_valid(word.upper()))\n        if is_valid"]
        your-word: ['def print_big(word):', "def print_big(word):\n    print('Your word is', word, 'with', len(word), 'letters')"]
        x-ink: ['.replace(".", " ")', '.replace(".", " ").replace("*", "X")']
        bye-pause: ['            break', "            input('Bye! Press enter')\n            break"]
