import sys


def read_sales(name):
    totals = {}
    with open(name) as sales:
        lines = sales.read().splitlines()
    for line in lines[1:]:
        item, sold = line.split(",")
        totals[item] = totals.get(item, 0) + int(sold)
    return totals


def main():
    try:
        _, source, target = sys.argv
        totals = read_sales(source)
    except (ValueError, OSError):
        print("Give me a sales file that exists, and a name for the totals.")
        return 1
    with open(target, "w") as report:
        print("item,total", file=report)
        for item in sorted(totals):
            print(item, totals[item], sep=",", file=report)
    print(f"Items: {len(totals)}")
    return 0


sys.exit(main())
