right:
  with-library: {file: with_library.py}
faulty:
  unsorted:
    edits: [{replace: "ordered = sorted(numbers)", by: "ordered = numbers"}]
    score: [75, 85]
    finding: wrong-output
  floors-the-mean:
    edits: [{replace: "]) / 2", by: "]) // 2"}]
    score: [80, 90]
    finding: wrong-output
  empty-gives-zero:
    edits: [{replace: 'raise ValueError("there are no numbers")', by: "return 0"}]
    score: [90, 95]
    finding: wrong-output
  stops-at-ten:
    edits: [{replace: "number < 10", by: "number <= 10"}]
    score: [90, 95]
    finding: wrong-output
  divides-as-floats:
    edits: [{replace: "number // 10", by: "int(number / 10)"}]
    score: [90, 95]
    finding: wrong-output
  no-recursion:
    edits: [{replace: "number % 10 + digit_sum(number // 10)", by: "sum(map(int, str(number)))"}]
    score: [90, 90]
    finding: required-construct
  shared-votes:
    edits: [{replace: "def __init__(self):\n        self.votes = {}", by: "votes = {}"}]
    score: [90, 90]
    finding: wrong-output
  crashes-when-empty:
    edits: [{replace: ", default=0", by: ""}]
    score: [90, 90]
    finding: crash
