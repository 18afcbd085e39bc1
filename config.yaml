# The word-search assignment. docs/config.md explains every key.
format: 1
title: Word search
program: word_search.py

input: file # each case is a puzzle file, and the program is typed its name
then: ends
compare: judge
judge: testcases/judge.py
presentation: once # or strict, or ignore

generator: testcases/generator.py
seed: 1
# Hidden cases come from this. Keep it from students; `grader init` draws a new one.
secret: 5f0c7a91d3e84b26a7c19e40b85d2f63

groups:
  east: {points: 6}
  west: {points: 8}
  south: {points: 8}
  north: {points: 8}
  south-east: {points: 8}
  north-east: {points: 8}
  south-west: {points: 5}
  north-west: {points: 5}
  shapes: {points: 9}
  near-misses:
    points: 8
    hint: These puzzles hold look-alikes, such as parts of words, bent words and equal rows.
  short-words:
    points: 5
    hint: These puzzles ask for palindromes, words of one letter, and words like "aa".
  several-words: {points: 3}
  blank-lines: {points: 3}
  final-newline: {points: 3}
  missing-file: {points: 5, input: typed}
  large: {points: 3}
  presentation: {points: 5}

# The reference needs a millisecond or two, and a program that loops should not cost minutes.
limits: {cpu_seconds: 0.25, wall_seconds: 1.4}

rules:
  - ban_imports: [itertools]
    penalty: 100%

kit: [testcases/new_puzzle.py]
