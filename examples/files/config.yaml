# python totals.py SALES.csv TOTALS.csv adds up each item's sales, and writes them in order.
title: Sales totals
program: totals.py
groups:
  totals:
    points: 80
    args: [sales.csv, totals.csv]
    writes: [totals.csv]
    exit: 0
    cases:
      - files: {sales.csv: "item,sold\nink,4\npen,10\n"}
      - files: {sales.csv: "item,sold\npen,2\nink,1\npen,5\n"}
      - {files: {sales.csv: "item,sold\n"}, hidden: true}
      - name: other names
        hidden: true
        args: [may.csv, out.csv]
        files: {may.csv: "item,sold\ntape,12\nglue,3\ntape,-2", out.csv: "left from April\n"}
        writes: [out.csv]
  errors:
    points: 20
    compare: message # in any wording
    exit: 1
    cases:
      - args: []
      - {args: [sales.csv], files: {sales.csv: "item,sold\nink,4\n"}}
      - {args: [absent.csv, totals.csv], writes: [totals.csv]} # like the reference, it writes none
