# Small edits of word_printer.py.
right:
  own-words:
    edits:
      - {replace: "Enter a word, or END to stop: ", by: "> "}
      - {replace: "Please use only the letters C, A, T, D, O and G.", by: "No."}
      - {replace: "            break", by: "            print(\"Goodbye\")\n            break"}
  prints-its-prompt:
    edits:
      - replace: 'word = input("Enter a word, or END to stop: ")'
        by: "print(\"Type a word\")\n        word = input()"
  banner-and-blank-lines:
    edits:
      - {replace: "def main():", by: "def main():\n    print(\"Big letters\\n===========\")"}
      - {replace: "print_big(word.upper())", by: "print_big(word.upper())\n            print()"}
  no-trailing-spaces:
    edits: [{replace: ".join(pieces))", by: ".join(pieces).rstrip())"}]
  another-prompt-later:
    edits:
      - {replace: "while True:", by: "for prompt in ['A word, please'] + ['One more, please'] * 99:"}
      - {replace: 'word = input("Enter a word, or END to stop: ")', by: "print(prompt)\n        word = input()"}
  counts-its-rounds:
    edits:
      - {replace: "while True:", by: "for count in range(1, 1000):"}
      - {replace: '"Enter a word, or END to stop: "', by: 'f"Word {count}: "'}

faulty:
  gap-between-letters:
    edits: [{replace: "GAP = 0", by: "GAP = 1"}]
    score: [95, 95]
    finding: slip
  prints-none:
    edits: [{replace: "print_big(word.upper())", by: "print(print_big(word.upper()))"}]
    score: [95, 95]
    finding: slip
  wrong-g:
    edits: [{replace: '"*.***"', by: '"*..**"'}]
    score: [40, 95]
    finding: wrong-output
  capitals-only:
    edits: [{replace: "is_valid(word.upper())", by: "is_valid(word)"}]
    score: [90, 90]
    finding: wrong-output
  no-error-message:
    edits: [{replace: 'print("Please use only the letters C, A, T, D, O and G.")', by: "pass"}]
    score: [70, 82]
    finding: wrong-output
  new-prompt-for-a-message:
    edits:
      - {replace: 'print("Please use only the letters C, A, T, D, O and G.")', by: "pass"}
      - {replace: "while True:", by: "for prompt in ['A word: '] + ['Another word: '] * 99:"}
      - {replace: '"Enter a word, or END to stop: "', by: prompt}
    score: [70, 82]
    finding: wrong-output
  draws-invalid-words-too:
    edits: [{replace: 'O and G.")', by: "O and G.\")\n            print_big([c for c in word.upper() if c in SHAPES])"}]
    score: [82, 99]
    finding: wrong-output
  empty-line-accepted:
    edits: [{replace: 'return word != ""', by: "return True"}]
    score: [85, 99]
    finding: wrong-output
  ends-on-invalid-input:
    edits: [{replace: 'O and G.")', by: "O and G.\")\n            break"}]
    score: [70, 82]
    finding: wrong-output
  small-end-stops:
    edits: [{replace: 'word == "END"', by: 'word.upper() == "END"'}]
    score: [90, 99]
    finding: wrong-output
  space-accepted:
    edits:
      - {replace: "not in SHAPES", by: 'not in "C A T D O G"'}
      - {replace: "SHAPES[letter][row]", by: 'SHAPES.get(letter, [""] * 5)[row]'}
    score: [85, 99]
    finding: wrong-output
  comma-accepted:
    edits:
      - {replace: "not in SHAPES", by: 'not in "C,A,T,D,O,G"'}
      - {replace: "SHAPES[letter][row]", by: 'SHAPES.get(letter, [""] * 5)[row]'}
    score: [85, 99]
    finding: wrong-output
  bar-accepted:
    edits:
      - {replace: "not in SHAPES", by: 'not in "C|A|T|D|O|G"'}
      - {replace: "SHAPES[letter][row]", by: 'SHAPES.get(letter, [""] * 5)[row]'}
    score: [85, 99]
    finding: wrong-output
  one-more-letter-accepted:
    edits:
      - {replace: "not in SHAPES", by: 'not in "CATDOGQ"'}
      - {replace: "SHAPES[letter][row]", by: 'SHAPES.get(letter, [""] * 5)[row]'}
    score: [85, 99]
    finding: wrong-output
  first-letter-not-checked:
    edits:
      - {replace: "for letter in word:\n        if", by: "for letter in word[1:]:\n        if"}
      - {replace: "SHAPES[letter][row]", by: 'SHAPES.get(letter, [""] * 5)[row]'}
    score: [85, 99]
    finding: wrong-output
  last-letter-not-checked:
    edits:
      - {replace: "for letter in word:\n        if", by: "for letter in word[:-1]:\n        if"}
      - {replace: "SHAPES[letter][row]", by: 'SHAPES.get(letter, [""] * 5)[row]'}
    score: [85, 99]
    finding: wrong-output
  spaces-removed:
    edits:
      - {replace: "        if word == ", by: "        word = word.replace(' ', '')\n        if word == "}
    score: [85, 99]
    finding: wrong-output
  repeated-letters-refused:
    edits:
      - {replace: 'word != ""', by: "0 < len(word) == len(set(word))"}
    score: [94, 94]
    finding: wrong-output
  long-words-refused:
    edits:
      - {replace: 'word != ""', by: "0 < len(word) < 10"}
    score: [85, 99]
    finding: wrong-output
  end-anywhere-stops:
    edits:
      - {replace: 'word == "END"', by: '"END" in word'}
    score: [85, 99]
    finding: wrong-output
  end-at-the-start-stops:
    edits:
      - {replace: 'word == "END"', by: 'word.startswith("END")'}
    score: [85, 99]
    finding: wrong-output
  end-at-the-end-stops:
    edits:
      - {replace: 'word == "END"', by: 'word.endswith("END")'}
    score: [85, 99]
    finding: wrong-output
  part-of-end-stops:
    edits:
      - {replace: 'word == "END"', by: 'word and word in "END"'}
    score: [85, 99]
    finding: wrong-output
  ten-words-at-most:
    edits:
      - {replace: "while True:", by: "for _ in range(10):"}
    score: [85, 99]
    finding: wrong-output
  never-stops:
    edits: [{replace: "            break", by: "            continue"}]
    score: [90, 90]
    finding: extra-input
  one-word-only:
    edits: [{replace: "print_big(word.upper())", by: "print_big(word.upper())\n            break"}]
    score: [70, 92]
    finding: wrong-output
  literal-rows:
    edits:
      - replace: "def print_big(word):\n"
        by: |
          def print_big(word):
              if word == "T":
                  print("*****")
                  print("  *")
                  print("  *")
                  print("  *")
                  print("  *")
                  return
    score: [92, 92]
    finding: literal-rows
