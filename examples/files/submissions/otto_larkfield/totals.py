import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Usage: python totals.py SALES.csv TOTALS.csv")

totals = {}
try:
    with open(sys.argv[1], newline="") as sales:
        for row in csv.DictReader(sales):
            totals[row["item"]] = int(row["sold"])
except FileNotFoundError:
    sys.exit(f"Cannot read {sys.argv[1]}")

with open(sys.argv[2], "w", newline="") as report:
    writer = csv.writer(report)
    writer.writerow(["item", "total"])
    writer.writerows(sorted(totals.items()))
print("Items:", len(totals))
