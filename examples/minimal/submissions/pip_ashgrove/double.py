number = int(input("Number? "))
print(f"Twice that is {number + number}")
