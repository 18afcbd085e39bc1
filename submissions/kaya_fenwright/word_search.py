# Kaya Fenwright (an invented student): waits for Enter before the window closes.
print("Please give the puzzle filename:")
input()
print("Sorry, the file doesn't exist or cannot be opened.")
input("Press Enter to close")
