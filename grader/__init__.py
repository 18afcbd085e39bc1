"""An autograder for first-year Python programs that talk on the console."""
