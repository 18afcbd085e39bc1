from toolbox import Tally

tally = Tally()
for name in ["pear", "fig", "pear"]:
    tally.add(name)
for name in ["pear", "fig", "plum"]:
    print(name, tally.count(name))
print("Leading:", tally.leaders())
