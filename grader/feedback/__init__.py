"""Turns what went wrong into something that a student can act on."""
