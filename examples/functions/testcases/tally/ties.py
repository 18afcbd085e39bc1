from toolbox import Tally

tally = Tally()
print("At first:", tally.leaders())
for name in ["plum", "fig"]:
    tally.add(name)
print("Level:", tally.leaders())
