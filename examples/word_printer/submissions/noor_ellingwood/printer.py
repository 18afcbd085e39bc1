# Noor Ellingwood (an invented student): two letters so far, printed row by row.
while (answer := input("Word: ")) != "END":
    if answer == "T":
        print("*****")
        print("  *")
        print("  *")
        print("  *")
        print("  *")
    elif answer == "O":
        print(" ***\n*   *\n*   *\n*   *\n ***")
    else:
        print("Invalid word")
