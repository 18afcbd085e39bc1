from toolbox import Tally

first, second = Tally(), Tally()
first.add("quince")
second.add("lime")
print(first.count("quince"), second.count("quince"), second.leaders())
