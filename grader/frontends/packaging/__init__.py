"""What goes into the student kit and the Gradescope zip."""
