format: 1
title: Assignment 2
program: convert.py

# The wording is free, and so is rounding to one decimal or more.
compare: number
tolerance: 0.01
other_numbers: 4 # room to show the formula

generator: testcases/generator.py
secret: 9b2e61c4f07d43a8b5d01e7c36fa8942

groups:
  prompt:
    points: 8
    opening: {compare: message}
    compare: anything
    then: either
    hint: Before it reads, the program should tell its user what to type.
  whole-degrees:
    points: 12
    hint: Check the formula, and give the answer with its decimals.
  decimals:
    points: 12
    hint: A temperature can have decimals, and they matter.
  below-freezing:
    points: 8
    hint: Below freezing, Celsius is negative.

rules:
  - name: submission
    files: [convert.py, word_search.txt]
    points: 10

rubric:
  names:
    points: 5
    file: word_search.txt
    about: Are the names of all partners at the top of the file?
  readability:
    points: 15
    file: word_search.txt
    about: Could a stranger follow the algorithm at a first reading?
  detail:
    points: 15
    file: word_search.txt
    about: Is each step one that a person with pencil, paper and little memory can carry out?
  components:
    points: 15
    file: word_search.txt
    about: Does it use conditions, repetition and subroutines to good effect?
