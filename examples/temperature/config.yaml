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
    opening:
      compare: pattern
      # A word that starts like Fahrenheit, temperature or degrees; a lone F; or the degree sign.
      expect: '(?i)(?<![a-z])(fah|f[ae]?[hr]\w*he?i|f[ae]r+[aeiou]?[hn]|temp|tem[a-z]r|deg|f(?![a-z]))|[°º℉]'
    compare: anything
    then: either
    hint: Before it reads, the program should ask for a temperature in degrees Fahrenheit.
  # These have no hints: a wrong number does not show its cause.
  whole-degrees: {points: 12}
  decimals: {points: 12}
  below-freezing: {points: 8}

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
