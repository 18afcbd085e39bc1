# Jonah Wexcombe (an invented student): a colon is missing.
def main()
    print("Please give the puzzle filename:")


main()
