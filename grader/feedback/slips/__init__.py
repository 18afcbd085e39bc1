"""Slips: mistakes in a program's fixed text or layout, which a marker would mend and run again.

Each kind of slip is one file, which proposes edits from what the visible cases show and refuses
any that would hand the program an answer. search.py tries them.
"""
