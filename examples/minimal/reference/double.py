number = int(input("Give a whole number: "))
print("Twice that is", number * 2)
