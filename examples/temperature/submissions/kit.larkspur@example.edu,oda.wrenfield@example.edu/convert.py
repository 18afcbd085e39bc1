f = int(input("Temperature in F: "))
print("Celsius:", (f - 32) * 5 / 9)
