# Iris Vandermolen (an invented student): crashes before printing any result.
def read_grid(name):
    with open(name) as opened:
        return opened.read().split("\n\n")[0].split()


print("Please give the puzzle filename:")
my_grid = read_grid(input())
print("The grid has " + len(my_grid) + " rows")
