# Two functions, tested by calls, and a class, tested by the drivers in testcases/tally/.
title: Functions and a class
program: toolbox.py
groups:
  median:
    points: 35
    cases:
      - call: median([3, 9, 4])
      - call: median([8, 1, 5, 2])
      - {call: "median([])", raises: ValueError}
      - {call: "median([7])", hidden: true}
      - {call: "median([0.1, -4, 10, 0.2, 30, -1])", hidden: true}
  digits:
    points: 25
    cases:
      - {call: digit_sum(472), returns: "13"}
      - call: digit_sum(0)
      - {call: digit_sum(10), hidden: true}
      - {call: digit_sum(10 ** 30 - 1), hidden: true}
  tally:
    points: 30
    cases:
      - {driver: testcases/tally/two_tallies.py, hidden: true}
rules:
  - {require: [recursion], function: digit_sum, points: 10}
