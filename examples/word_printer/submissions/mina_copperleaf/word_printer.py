# Mina Copperleaf (an invented student): right, with each row as a number.
BITS = {
    "C": (15, 16, 16, 16, 15),
    "A": (4, 10, 31, 17, 17),
    "T": (31, 4, 4, 4, 4),
    "D": (30, 17, 17, 17, 30),
    "O": (14, 17, 17, 17, 14),
    "G": (15, 16, 23, 17, 15),
}

text = input("First word? ")
while text != "END":
    if text and set(text.upper()) <= set(BITS):
        for y in range(5):
            for ch in text.upper():
                for x in (16, 8, 4, 2, 1):
                    print("*" if BITS[ch][y] & x else " ", end="")
            print()
    else:
        print(f"Sorry, I cannot draw {text!r}.")
    text = input("Next word? ")
