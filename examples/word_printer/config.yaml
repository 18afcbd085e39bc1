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

# A hint is shown for any wrong output in its group, so each says only what the cases ask.
groups:
  letters:
    points: 24
    then: either
    hint: Each of these cases types one letter, to be drawn exactly as in the figure.
  words:
    points: 14
    then: either
    hint: In a word, the letters stand side by side, five columns each, with no gap.
  repeated-letters:
    points: 6
    then: either
    hint: These words are valid, since a letter may come more than once. Draw them; do not refuse them.
  any-case:
    points: 10
    then: either
    hint: These words have small letters, which are valid and are drawn as capitals.
  invalid:
    points: 18
    replies:
      - {when: "[CATDOG]+", compare: anything}
      - {compare: message, forbid: '(?m)(^ *\*[ *]*\n){5}'} # a message, and no picture
    hint: These cases mix valid words with lines that need a message, no picture and a new prompt.
  keeps-asking:
    points: 8
    hint: These cases type several valid words, and each needs its picture and a new prompt.
  end:
    points: 10
    hint: Only END itself stops the program. Lines such as end and ENDS are just invalid words.

rules:
  - name: loops and conditionals
    require: [loop, conditional]
    points: 2
  - name: no literal rows
    ban_printed_rows_of: "*"
    points: 8
