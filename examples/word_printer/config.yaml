format: 1
title: Word printer
program: word_printer.py

# What must follow each typed line; the first that fits counts. Prompts are in any wording.
prompts: free
replies:
  - {when: END, compare: anything, then: ends}
  - {when: "[CATDOGcatdog]+", compare: content}
  - {compare: message}

# The shapes of the letters, and the gap between them, are at the top of the reference.
# After changing them, run `grader generate`.
generator: testcases/generator.py
secret: c41d8e7f2a6b4095913f5e0d7b68a2ce

groups:
  letters:
    points: 24
    then: either
    hint: Compare each star's row and column with the figure.
  words:
    points: 20
    then: either
    hint: Each letter is five columns wide, and they stand side by side with no gap.
  any-case:
    points: 10
    then: either
    hint: Small letters are as valid as capitals.
  invalid:
    points: 18
    replies:
      - {when: "[CATDOG]+", compare: anything}
      - {compare: message, forbid: '(?m)(^ *\*[ *]*\n){5}'} # a message, and no picture
    hint: For an empty line, or one with any other character, print a message and ask again.
  keeps-asking:
    points: 8
    hint: Go on asking for words until END.
  end:
    points: 10
    hint: END in capitals stops the program. In small letters it is just an invalid word.

rules:
  - name: loops and conditionals
    require: [loop, conditional]
    points: 2
  - name: no literal rows
    ban_printed_rows_of: "*"
    points: 8
