"""The spreadsheets that pass between people and the grader: marks, rosters and gradebooks."""
