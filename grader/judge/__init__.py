"""Decides what runs and source are worth. Pure functions: nothing here starts a process."""
