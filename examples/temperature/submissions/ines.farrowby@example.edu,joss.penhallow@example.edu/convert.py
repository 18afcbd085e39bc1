f = float(input("Degrees Fahrenheit? "))
print(f"{f} F is {(f - 32) / 1.8:.1f} C")
