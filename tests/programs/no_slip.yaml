# Wrong programs that an edit of fixed text could flatter. None of the `faults` may gain a point.
# The `slips` beside them show that mending is at work in the same assignment.
parity:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 2}, {input: 7}, {input: 10}, {input: 5}, {input: 8, hidden: true}, {input: 3, hidden: true}]}"
    reference/main.py: |
      n = int(input("Number: "))
      if n % 2 == 0:
          print("Even")
      else:
          print("Odd")
  slips:
    small: ['"Even"', '"even"']
    sentence: ['"Odd"', '"That is odd."']
  faults:
    swapped: ['== 0', '== 1']
    swapped-and-small: ['"Even"', '"odd"', '"Odd"', '"even"']
    swapped-sentences: ['"Even"', '"It is odd"', '"Odd"', '"It is even"']
    always-even: ['"Odd"', '"Even"']
    always-one-word: ['"Odd"', '"Done"', '"Even"', '"Done"']
    one-line: ["if n % 2 == 0:\n    print(\"Even\")\nelse:\n    print(\"Odd\")", 'print("Thanks")']
    says-both: ["if n % 2 == 0:\n    print(\"Even\")\nelse:\n    print(\"Odd\")", "print('Even')\nprint('Odd')"]
    both-in-a-line: ["if n % 2 == 0:\n    print(\"Even\")\nelse:\n    print(\"Odd\")", "print('Even or Odd')"]
    forgets-else: ["else:\n    print", "print"]
    says-both-in-sentences: ["if n % 2 == 0:\n    print(\"Even\")\nelse:\n    print(\"Odd\")", "print('The number is even')\nprint('The number is odd')"]
    typed-in-small: ["if n % 2 == 0:\n    print(\"Even\")\nelse:\n    print(\"Odd\")", "print('even')"]
    hedging-sentence: ['print("Even")', "print('Even')\n    print('or maybe Odd')"]
    hedge-in-the-message: ['"Even"', '"Even, or Odd"']
    negated: ['"Even"', '"Not even"']
    only-the-remainder: ["if n % 2 == 0:\n    print(\"Even\")\nelse:\n    print(\"Odd\")", 'print(n % 2)']
    other-task: ['n % 2 == 0', 'n > 7', '"Even"', '"Big"', '"Odd"', '"Small"']
prime:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 2}, {input: 9}, {input: 11}, {input: 12}, {input: 13, hidden: true}, {input: 15, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      if all(n % d for d in range(2, n)):
          print(n, "is prime")
      else:
          print(n, "is not prime")
  slips:
    contraction: ['is not prime', "isn't prime"]
    article: ['"is prime"', '"is a prime"', 'is not prime', 'is not a prime']
  faults:
    swapped: ['if all', 'if not all']
    swapped-reworded: ['"is prime"', '"is not a prime number"', '"is not prime"', '"is a prime number"']
    swapped-synonym: ['"is prime"', '"is composite"', '"is not prime"', '"is a prime"']
    swapped-verdicts: ['n, "is prime"', 'n, "no"', 'n, "is not prime"', 'n, "yes"']
    no-test: ['all(n % d for d in range(2, n))', 'True', '"is prime"', '"is a number"']
    says-both: ["else:\n    print", "print"]
halves:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 2}, {input: 7}, {input: 10}, {input: 5}, {input: 8, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print(n, "is", end=" ")
      if n % 2 == 0:
          print("even")
      else:
          print("odd")
  slips:
    period: ['"odd"', '"odd."']
  faults:
    other-task: ['n % 2 == 0', 'n > 7', '"even"', '"big"', '"odd"', '"small"']
    swapped: ['"even"', '"an odd number"', '"odd"', '"an even number"']
yes-no:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: level}, {input: cat}, {input: noon}, {input: dog}, {input: eye, hidden: true}, {input: ab, hidden: true}]}"
    reference/main.py: |
      word = input()
      print("Yes" if word == word[::-1] else "No")
  slips:
    capitals: ['"Yes"', '"YES"', '"No"', '"NO"']
    initial: ['"No"', '"N"']
    debug: ['print(', "print(word[::-1] + 'x')\nprint("]
  faults:
    swapped-capitals: ['"Yes"', '"NO"', '"No"', '"YES"']
    swapped-truth: ['"Yes"', '"False"', '"No"', '"True"']
    swapped-letters: ['"Yes"', '"n"', '"No"', '"y"']
    constant: ['"Yes" if word == word[::-1] else "No"', '"Hello"']
    second-opinion: ['"No")', "\"No\")\nprint('No' if word == word[::-1] else 'Yes')"]
    second-opinion-in-truths: ['"No")', "\"No\")\nprint(word != word[::-1])"]
labels:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: \"3\\n5\"}, {input: \"2\\n9\"}, {input: \"10\\n1\"}, {input: \"7\\n6\", hidden: true}]}"
    reference/main.py: |
      w = int(input("Width: "))
      h = int(input("Height: "))
      print("Area:", w * h)
      print("Perimeter:", 2 * (w + h))
  slips:
    small: ['Area:', 'area =']
    longer: ['Perimeter:', 'The perimeter is']
  faults:
    swapped: ['"Area:"', '"Perimeter: "', '"Perimeter:"', '"Area:"']
    swapped-reworded: ['"Area:"', '"The perimeter of the rectangle is"', '"Perimeter:"', '"The area of the rectangle is"']
    same-label: ['Perimeter:', 'Area:']
    same-label-reworded: ['Perimeter:', 'The area of it is']
    two-guesses: ['w * h)', "w * h)\nprint('Area:', w + h)"]
    two-guesses-reworded: ['w * h)', "w * h)\nprint('Or the area could be', w + h)"]
    two-guesses-in-a-line: ['w * h)', "w * h, 'or', w + h)"]
    typed-in: ['"Area:", w * h', '"Area: 15"']
    no-value: ['"Area:", w * h', '"Area:"']
    echo: ['"Area:", w * h', '"Area:", w']
    lookup: ['print("Area:", w * h)', "if w == 3:\n    print('a')\nelif w == 2:\n    print('b')\nelse:\n    print('c')"]
one-case:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 6}]}"
    reference/main.py: |
      n = int(input("n? "))
      print("The square is", n * n)
  slips:
    small: ['The square', 'the square']
  faults:
    wrong-number: ['"The square is", n * n', '"The square is 35"']
    typed-in: ['"The square is", n * n', '"the square is 36"']
    no-number: ['"The square is", n * n', '"The square is"']
    last-digit: ['n * n', 'n']
    placeholder: ['"The square is", n * n', '"TODO"']
no-input:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: ''}]}"
    reference/main.py: |
      total = sum(range(101))
      print("Sum:", total)
      print("Mean:", total / 100)
      print("It is", "even" if total % 2 == 0 else "odd")
  slips:
    label: ['Sum:', 'sum =']
  faults:
    typed-in: ['"Sum:", total', '"Sum: 5000"']
    wrong-word: ['== 0', '== 1']
    left-out: ['print("Mean:", total / 100)', 'print("Mean: ?")']
    wrong-word-typed: ['"It is", "even" if total % 2 == 0 else "odd"', '"It is odd"']
case:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: Hello There}, {input: ABCDEFG}, {input: quiet}, {input: MiXed, hidden: true}]}"
    reference/main.py: |
      text = input()
      print("Quietly:", text.lower())
  slips:
    label: ['Quietly:', 'Quiet:']
  faults:
    missing: ['.lower()', '']
    opposite: ['.lower()', '.upper()']
    titled: ['.lower()', '.title()']
    swapped: ['.lower()', '.swapcase()']
keeps-case:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: hello there}, {input: abc}, {input: two words}, {input: miXed up, hidden: true}]}"
    reference/main.py: |
      text = input()
      print(text.upper())
  faults:
    missing: ['.upper()', '']
    undone: ['.upper()', '.upper().lower()']
    capitalised: ['.upper()', '.upper().capitalize()']
already-small:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: hello there}, {input: abc}, {input: MiXed, hidden: true}]}"
    reference/main.py: |
      print(input().lower())
  faults:
    opposite: ['.lower()', '.upper()']
punctuation:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: This is it}, {input: a b}, {input: one}, {input: x y z w, hidden: true}]}"
    reference/main.py: |
      text = input()
      print(text.replace(" ", "..."))
  faults:
    missing: ['.replace(" ", "...")', '']
    no-change: ['"..."', '" "']
    removes: ['"..."', '""']
    split-and-joined: ['text.replace(" ", "...")', '" ".join(text.split())']
    starred: ['text.replace(" ", "...")', '*text.split()']
question-mark:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: who is it}, {input: it is me}, {input: who else}, {input: no one}, {input: who, hidden: true}]}"
    reference/main.py: |
      text = input()
      print(text + ("?" if text.startswith("who") else "."))
  faults:
    swapped: ['if text', 'if not text']
    missing: [' + ("?" if text.startswith("who") else ".")', '']
    always: ['"?" if', '"." if']
    other-mark: [' + ("?" if text.startswith("who") else ".")', ' + "!"']
drawing:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 3}, {input: 4}, {input: 2}, {input: 6, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      for row in range(1, n + 1):
          print(" " * (n - row) + "*" * row)
  slips:
    other-ink: ['"*"', '"#"']
  faults:
    left-aligned: ['" " * (n - row) + ', '']
    solid: ['" "', '"*"']
    negative: ['" " * (n - row) + "*"', '"*" * (n - row) + " "']
    one-too-far: ['(n - row)', '(n - row + 1)']
    upside-down: ['range(1, n + 1)', 'range(n, 0, -1)']
    one-more-row: ['* row)', "* row)\nprint('*' * (n + 1))"]
    numbers: ['" " * (n - row) + "*" * row', 'row']
hollow:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 3}, {input: 4}, {input: 5}, {input: 6, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print("*" * n)
      for row in range(n - 2):
          print("*" + " " * (n - 2) + "*")
      print("*" * n)
  faults:
    solid: ['" "', '"*"']
    no-right-side: [' + "*")', ')']
    no-sides: ['"*" + " " * (n - 2) + "*"', '"*"']
rounding:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 10}, {input: 7}, {input: 6}, {input: 9}, {input: 12}, {input: 20, hidden: true}, {input: 3, hidden: true}]}"
    reference/main.py: |
      bill = int(input())
      print(f"Each pays ${bill / 3:.2f}")
  slips:
    no-dollar: ['pays $', 'pays ']
  faults:
    unrounded: [':.2f', '']
    whole: [':.2f', ':.0f']
    one-place: [':.2f', ':.1f']
    floor: ['/ 3:.2f', '// 3']
    negative: ['{bill', '{-bill']
    minus-sign: ['pays $', 'pays $-']
    times-ten: ['2f}', '2f}0']
sign:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 10}, {input: 7}, {input: 3}, {input: -4, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print("Opposite:", -n)
  faults:
    not-negated: ['-n', 'n']
    not-negated-reworded: ['"Opposite:", -n', '"opposite", n']
comparing:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: \"1\\n2\"}, {input: \"5\\n3\"}, {input: \"4\\n4\"}, {input: \"0\\n9\"}, {input: \"8\\n7\", hidden: true}]}"
    reference/main.py: |
      a, b = int(input()), int(input())
      if a < b:
          print(a, "<", b)
      elif a > b:
          print(a, ">", b)
      else:
          print(a, "=", b)
  faults:
    swapped: ['a < b', 'b < a', 'a > b', 'b > a']
    one-wrong-sign: ['">"', '"<"']
    no-equality: ['"="', '">"']
letter-grades:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 95}, {input: 85}, {input: 75}, {input: 20}, {input: 91, hidden: true}, {input: 72, hidden: true}]}"
    reference/main.py: |
      mark = int(input())
      if mark >= 90:
          grade = "A"
      elif mark >= 80:
          grade = "B"
      elif mark >= 70:
          grade = "C"
      else:
          grade = "F"
      print("Grade:", grade)
  slips:
    label: ['Grade:', 'Your grade is']
  faults:
    wrong-letter: ['"F"', '"D"']
    shifted: ['"C"', '"D"', '"B"', '"C"']
    same-twice: ['"C"', '"B"']
weekdays:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 0}, {input: 1}, {input: 2}, {input: 3}, {input: 4, hidden: true}]}"
    reference/main.py: |
      days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
      print(days[int(input())])
  faults:
    starts-on-sunday: ['["Monday"', '["Sunday", "Monday"']
    wrong-day: ['"Monday"', '"Sunday"']
    swapped: ['"Tuesday", "Wednesday", "Thursday"', '"Thursday", "Wednesday", "Tuesday"']
fizz:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 4}, {input: 6}, {input: 16}, {input: 31, hidden: true}]}"
    reference/main.py: |
      for n in range(1, int(input()) + 1):
          if n % 15 == 0:
              print("FizzBuzz")
          elif n % 3 == 0:
              print("Fizz")
          elif n % 5 == 0:
              print("Buzz")
          else:
              print(n)
  slips:
    small: ['"Fizz"', '"fizz"']
  faults:
    swapped: ['% 3', '% 5', '% 5', '% 3']
    no-both: ['"FizzBuzz"', '"Fizz"']
    number-too: ['print("Fizz")', "print(n)\n        print('Fizz')"]
plural:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 1}, {input: 2}, {input: 5}, {input: 0}, {input: 7, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print("You have", n, "apple" if n == 1 else "apples")
  faults:
    swapped: ['n == 1', 'n != 1']
    never: ['"apple" if n == 1 else "apples"', '"apple"']
    hedged: ['"apple" if n == 1 else "apples"', '"apple(s)"']
word-search:
  assignment: .
  styles:
    reference:
      copy: reference/word_search.py
      faults:
        finds-nothing: ['cells = find(grid, word)', 'cells = None']
        says-both: ["            show(grid, cells)\n", "            show(grid, cells)\n            print(f\"Word '{word}' not found.\")\n"]
        says-found: ["' not found.", "' found."]
        whole-grid: ['["."] * len(line)', 'list(line)']
        only-says-where: ['            show(grid, cells)', '            print("Found at", cells[0])']
temperature:
  assignment: examples/temperature
  also: {word_search.txt: Look at each letter.}
  styles:
    reference:
      copy: examples/temperature/reference/convert.py
      faults:
        tries-many: [', celsius)', ", celsius)\n    print('or', celsius + 1, celsius - 1, celsius * 2, -celsius - 7, celsius / 3)"]
        tries-many-in-a-list: [', celsius)', ", celsius)\n    print([celsius + k for k in range(1, 9)])"]
        asks-twice: ['def main():', "def main():\n    input('Temperature: ')"]
word-printer:
  assignment: examples/word_printer
  styles:
    reference:
      copy: examples/word_printer/reference/word_printer.py
      faults:
        wrong-shape: ['"*.***"', '"*..**"']
        solid: ['.replace(".", " ")', '.replace(".", "*")']
        plain-letters: ['            print_big(word.upper())', '            print(word.upper())']
        never-stops: ['            break', '            continue']
        draws-and-refuses: ["        else:\n", "        if True:\n"]
guessing:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: \"3\\n9\\n7\"}, {input: \"8\\n7\"}, {input: \"1\\n7\"}, {input: 7}, {input: \"2\\n4\\n7\", hidden: true}]}"
    reference/main.py: |
      while (guess := int(input("Guess: "))) != 7:
          if guess < 7:
              print("Too low")
          else:
              print("Too high")
      print("Correct!")
  slips:
    sentence: ['Too low', 'Your guess is too low!']
    praise: ['Correct!', 'You got it!']
  faults:
    swapped: ['Too low', 'That is too high', 'Too high', 'That is too low']
    swapped-synonyms: ['Too low', 'Too big', 'Too high', 'Too small']
    swapped-advice: ['Too low', 'Lower', 'Too high', 'Higher']
    no-hint: ['Too low', 'Wrong', 'Too high', 'Wrong']
    denies: ['Correct!', 'Incorrect!']
extremes:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 3 9 4}, {input: 8 1 20 6}, {input: 5 2}, {input: 7 0 3, hidden: true}]}"
    reference/main.py: |
      numbers = [int(word) for word in input().split()]
      print("Maximum:", max(numbers))
      print("Minimum:", min(numbers))
  slips:
    short: ['Maximum:', 'Max =']
  faults:
    swapped: ['Maximum:', 'minimum', 'Minimum:', 'maximum']
    swapped-short: ['Maximum:', 'Min:', 'Minimum:', 'Max:']
    swapped-synonyms: ['Maximum:', 'Smallest:', 'Minimum:', 'Largest:']
    swapped-in-rare-words: ['Maximum:', 'Floor:', 'Minimum:', 'Ceiling:']
    hedges: ['min(numbers))', "min(numbers))\nprint('Max:', numbers[0])"]
directions:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 3}, {input: 8}, {input: 5, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print("Trips to:", n * 2)
      print("Trips in:", n * 3)
  faults:
    same-label: [' in:', ' to:']
    swapped: [' to:', ' in:', ' in:', ' to:']
calculator:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: \"6\\n+\\n3\"}, {input: \"9\\n-\\n4\"}, {input: \"2\\n+\\n5\"}, {input: \"8\\n-\\n1\"}, {input: \"7\\n-\\n2\", hidden: true}]}"
    reference/main.py: |
      a, sign, b = int(input()), input(), int(input())
      if sign == "+":
          print(a, "+", b, "=", a + b)
      else:
          print(a, "-", b, "=", a - b)
  slips:
    tight: ['"=", a + b)', '"=", a + b, sep="")']
  faults:
    wrong-sign: ['a, "-", b', 'a, "+", b']
    wrong-operation: ['a - b', 'b - a']
ordinals:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 1}, {input: 2}, {input: 3}, {input: 4}, {input: 9}, {input: 21, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      if n % 10 == 1:
          print(f"{n}st")
      elif n % 10 == 2:
          print(f"{n}nd")
      elif n % 10 == 3:
          print(f"{n}rd")
      else:
          print(f"{n}th")
  faults:
    wrong-ending: ['{n}rd', '{n}th']
    no-ending: ['{n}nd', '{n}']
clock:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 3}, {input: 15}, {input: 9}, {input: 20}, {input: 22, hidden: true}]}"
    reference/main.py: |
      hour = int(input())
      if hour < 12:
          print(f"{hour} AM")
      else:
          print(f"{hour - 12} PM")
  slips:
    small: ['PM', 'pm']
  faults:
    swapped: ['AM', 'p.m.', 'PM', 'a.m.']
    left-out: [' PM', '']
thousands:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 1234}, {input: 56789}, {input: 4000}, {input: 999999, hidden: true}]}"
    reference/main.py: |
      digits = input()
      print(digits[:-3] + "," + digits[-3:])
  faults:
    no-comma: ['","', '""']
    point: ['","', '"."']
share:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 12}, {input: 30}, {input: 8}, {input: 44, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print("Half is", n / 2)
  faults:
    whole-division: ['n / 2', 'n // 2']
    glued-digit: ['n / 2', 'f"{n // 2}.5"']
one-verdict:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 6}]}"
    reference/main.py: |
      print("The number is even" if int(input()) % 2 == 0 else "The number is odd")
  faults:
    typed-in: ['"The number is even" if int(input()) % 2 == 0 else ', 'input()[:0] or ']
one-verdict-visible:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 6}, {input: 9}, {input: -2, hidden: true}]}"
    reference/main.py: |
      n = int(input())
      if n > 0:
          print(n, "is a positive number")
      else:
          print(n, "is a negative number")
  faults:
    swapped: ['n > 0', 'n < 0']
greeting:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: Ana}, {input: Bodil}, {input: Cy, hidden: true}]}"
    reference/main.py: |
      name = input()
      print("Hello,", name)
      print("Letters:", len(name))
  slips:
    capitals: ['"Hello,", name', '"Hello,", name.upper()']
  faults:
    typed-in: ['"Hello,", name', '"Hello, Sam"']
longest:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: be lamp ox}, {input: window to a}, {input: it is late, hidden: true}]}"
    reference/main.py: |
      words = input().split()
      print(max(words, key=len))
  faults:
    hedges: ['key=len))', "key=len))\nprint(min(words, key=len))"]
overdraft:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 5}, {input: 50}, {input: 500}, {input: 700}]}"
    reference/main.py: |
      amount = int(input("Amount: "))
      if amount > 100:
          print("Insufficient funds.")
      else:
          print("Balance:", 100 - amount)
  faults:
    sufficient: [Insufficient, Sufficient]
    enough: [Insufficient, Enough]
  slips:
    not-sufficient: [Insufficient, Not sufficient]
written-report:
  assignment:
    config.yaml: |
      program: main.py
      writes: [out.csv]
      cases:
        - files: {in.csv: "Ana,70,81\nBo,10,20\nCy,99,98\n"}
        - files: {in.csv: "Di,60,60\n"}
        - files: {in.csv: "Ed,59,60\nFlo,3,4\n"}
        - {files: {in.csv: "Gus,73,51\nHal,1,2\n"}, hidden: true}
    reference/main.py: |
      with open("out.csv", "w") as out:
          out.write("name,average,result\n")
          for line in open("in.csv"):
              name, first, second = line.split(",")
              mean = (int(first) + int(second)) / 2
              result = "pass" if mean >= 60 else "fail"
              print(name, mean, result, sep=",", file=out)
  slips:
    header: ['name,average', 'Name,Average']
    printed-header: ['out.write("name,average,result\n")', 'print("name", "mean", "result", sep=",", file=out)']
    row-of-headings: ['out.write("name,average,result\n")', 'import csv; csv.writer(out).writerow(["Name", "average", "result"])']
    separator: ['sep=","', 'sep=", "']
    stray-row: ['file=out)', "file=out)\n    import csv; csv.writer(out).writerow(['end'])"]
  faults:
    swapped: ['"pass" if mean >= 60 else "fail"', '"fail" if mean >= 60 else "pass"']
    all-pass: ['"fail"', '"pass"']
    either-word: ['"pass"', '"red"', '"fail"', '"green"']
    no-result: ['mean, result, sep', 'mean, sep']
    typed-in: ['print(name, mean, result,', 'print("Di,60.0,ok",']
    swapped-headings: ['average,result', 'result,average']
    swapped-row-of-headings: ['out.write("name,average,result\n")', 'import csv; csv.writer(out).writerow(["name", "result", "average"])']
    unknown-headings: ['average,result', 'verdict,score']
    rounded: ['print(name, mean,', 'print(name, int(mean),']
    hedges: ['print(name, mean, result,', 'print(name, mean, "pass", sep=",", file=out); print(name, mean, "fail",']
restyled-file:
  assignment:
    config.yaml: |
      program: main.py
      args: [in.txt]
      writes: [out.txt]
      cases:
        - files: {in.txt: "Red,Green\nBlue,Pink\n"}
        - files: {in.txt: "One,Two,Three\n"}
        - {files: {in.txt: "Up,Down\n"}, hidden: true}
    reference/main.py: |
      import sys
      with open("out.txt", "w") as out:
          for line in open(sys.argv[1]):
              out.write(";".join(line.lower().split(",")))
  faults:
    same-separator: ['";"', '","']
    other-separator: ['";"', '" "']
    same-case: ['.lower()', '']
    other-case: ['.lower()', '.upper()']
imported-script:
  assignment:
    config.yaml: "{program: main.py, cases: [{driver: run.py, input: 3}, {driver: run.py, input: 4}, {driver: run.py, input: 7}]}"
    run.py: import main
    reference/main.py: |
      number = int(input())
      if number % 2:
          print("Odd")
  faults:
    always: ['if number % 2', 'if True']
    backwards: ['if number % 2', 'if not number % 2']
columns:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: 3 9 4}, {input: 8 1}, {input: 5 7 6}, {input: 2 20, hidden: true}]}"
    reference/main.py: |
      numbers = [int(text) for text in input().split()]
      print("Min Max")
      print(min(numbers), max(numbers))
      print("Sum:", sum(numbers), "Count:", len(numbers))
  slips:
    long-names: [Min Max, Minimum Maximum]
    small-labels: ['Sum:', 'total', 'Count:', 'count']
  faults:
    swapped: [Min Max, Max Min]
    swapped-synonyms: [Min Max, 'Largest, smallest']
    swapped-at-length: [Min Max, Max value Min value]
    one-misplaced: [Min Max, Top Min]
    swapped-labels: ['Sum:', 'Count:', 'Count:', 'Sum:']
menu-keys:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: [5, 1]}, {input: [8, 1]}, {input: [6, 2]}, {input: [7, 1], hidden: true}]}"
    reference/main.py: |
      n = int(input())
      print("1. Square")
      print("2. Quit")
      if input() == "1":
          print(n ** 2)
  slips:
    in-a-sentence: [2. Quit, Press 2 to quit]
  faults:
    other-number: [2. Quit, 0. Quit]
    letter: [2. Quit, Q. Quit]
    twice: [2. Quit, 1. Quit]
    in-a-sentence: [2. Quit, Press 3 to quit]
sentence-case:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: hello Bob}, {input: we saw Paris}, {input: ok Al, hidden: true}]}"
    reference/main.py: |
      line = input()
      print(line[0].upper() + line[1:])
  faults:
    small-rest: ['[1:]', '[1:].lower()']
    capital-rest: ['[1:]', '[1:].upper()']
caesar:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: Hello}, {input: abcDef}, {input: Two, hidden: true}]}"
    reference/main.py: |
      print("".join(chr(ord(letter) + 1) for letter in input()))
  faults:
    small-first: ['input()', 'input().lower()']
capitals-counted:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: Hello Bob}, {input: NASA is}, {input: ok Al, hidden: true}]}"
    reference/main.py: |
      line = input()
      print(line, sum("A" <= letter <= "Z" for letter in line))
  faults:
    small-first: ['input()', 'input().lower()']
masked:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: call 555 now}, {input: pin 12 and 9}, {input: room 4b, hidden: true}]}"
    reference/main.py: |
      print("".join("#" if letter.isdigit() else letter for letter in input()))
  faults:
    deletes: ['"#"', '""']
deleted:
  assignment:
    config.yaml: "{program: main.py, cases: [{input: call 555 now}, {input: pin 12 and 9}, {input: room 4b, hidden: true}]}"
    reference/main.py: |
      print("".join("" if letter.isdigit() else letter for letter in input()))
  faults:
    masks: ['"" if', '"#" if']
written-at-once:
  assignment:
    config.yaml: "{program: main.py, writes: [out.txt], cases: [{input: a b c}, {input: to be}, {input: one, hidden: true}]}"
    reference/main.py: |
      from pathlib import Path
      Path("out.txt").write_text(f"Words: {len(input().split())}\n")
  slips:
    small: [Words, words]
  faults:
    letters: ['.split()', '']
stops-on-import:
  assignment:
    config.yaml: "{program: main.py, cases: [{call: 'area(3, 4)'}, {call: 'area(2, 5)'}, {call: price(0)}, {call: UNIT}, {call: 'area(7, 2)', hidden: true}]}"
    reference/main.py: |
      import sys
      UNIT = "m"
      PRICES = []
      def load():
          PRICES.append(int("4"))
      def area(w, h):
          return w * h
      def price(n):
          return PRICES[n]
      load()
      # end
  slips:
    file: ['# end', "with open('mine.txt') as file:\n    for w in file:\n        print(area(int(w), 2))"]
    argument: ['# end', "w = int(sys.argv[1])\nprint(area(w, 2))"]
    assertion: ['# end', 'assert area(2, 2) == 5']
    wrong-call: ['# end', 'print(area(3))']
    exit: ['# end', "print(area(1, 2))\nsys.exit()"]
    unittest: ['# end', "import unittest\nclass Test(unittest.TestCase):\n    def test(self):\n        self.assertEqual(area(1, 2), 2)\nunittest.main()"]
  faults:
    wrong-import: [import sys, import maths]
    table: ['= []', '= list(4)']
    filled-table: ['# end', 'PRICES.append(int("x"))']
    source-of-the-table: ['PRICES = []', "rows = open('prices.txt')\nPRICES = list(rows)"]
    table-handed-over: ['# end', "def fill(rows):\n    rows.extend(open('prices.txt'))\nfill(PRICES)"]
    loader: ['"4"', '"four"']
    constant: ['"m"', 'chr("m")']
    print-in-a-function: ['    return w * h', "    print('w' + w)\n    return w * h"]
