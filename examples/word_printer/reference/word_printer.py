"""Prints words in big letters, until END is typed."""

GAP = 0  # columns between two letters

# A period stands for a space.
SHAPES = {
    "C": [".****", "*....", "*....", "*....", ".****"],
    "A": ["..*..", ".*.*.", "*****", "*...*", "*...*"],
    "T": ["*****", "..*..", "..*..", "..*..", "..*.."],
    "D": ["****.", "*...*", "*...*", "*...*", "****."],
    "O": [".***.", "*...*", "*...*", "*...*", ".***."],
    "G": [".****", "*....", "*.***", "*...*", ".****"],
}


def is_valid(word):
    for letter in word:
        if letter not in SHAPES:
            return False
    return word != ""


def print_big(word):
    for row in range(5):
        pieces = []
        for letter in word:
            pieces.append(SHAPES[letter][row].replace(".", " "))
        print((" " * GAP).join(pieces))


def main():
    while True:
        word = input("Enter a word, or END to stop: ")
        if word == "END":
            break
        if is_valid(word.upper()):
            print_big(word.upper())
        else:
            print("Please use only the letters C, A, T, D, O and G.")


main()
