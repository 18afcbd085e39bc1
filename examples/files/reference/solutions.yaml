right:
  by-hand: {file: by_hand.py}
faulty:
  keeps-the-last:
    edits: [{replace: 'totals.get(row["item"], 0) + ', by: ""}]
    score: [60, 60]
    finding: wrong-output
  unsorted:
    edits: [{replace: "sorted(totals.items())", by: "totals.items()"}]
    score: [60, 60]
    finding: wrong-output
  ignores-the-second-name:
    edits: [{replace: "open(sys.argv[2]", by: "open(sys.argv[1]"}]
    score: [20, 20]
    finding: wrong-output
  exits-with-0:
    file: by_hand.py
    edits: [{replace: "sys.exit(main())", by: "main()"}]
    score: [80, 80]
    finding: wrong-output
  no-check-of-the-file:
    edits: [{replace: "except FileNotFoundError", by: "except KeyError"}]
    score: [93, 94]
    finding: crash
  one-argument-will-do:
    edits: [{replace: "!= 3", by: "< 2"}]
    score: [93, 94]
    finding: crash
