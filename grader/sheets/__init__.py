"""Spreadsheets as people and platforms save them, and how their cells are compared."""
