"""Formats grades for people and programs. Nothing here decides a grade."""
