print((float(input()) - 32) * 5 / 9)
