"""An autograder for first-year Python programs."""

__version__ = "0.2.0"
