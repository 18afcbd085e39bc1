"""The ways in: the command line, the student kit, Gradescope and pytest."""
