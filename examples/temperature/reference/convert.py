"""Converts a temperature from Fahrenheit to Celsius."""


def main():
    fahrenheit = float(input("Enter a temperature in Fahrenheit: "))
    celsius = (fahrenheit - 32) * 5 / 9
    print("The temperature in Celsius is:", celsius)


main()
