"""Finds the smallest change that makes a program pass. It never changes a grade.

`kinds` proposes changes, `bench` tries them by the thousand in one confined process, and `search`
decides what to try. Nothing found here counts until pipeline/fixing has confirmed it.
"""
