"""The program that tries changed versions of a student's program, inside the sandbox.

It is given source and inputs, never an expected answer, and reports what each version did. It
imports nothing else of ours, and has to run on any sandbox's Python, with or without signals.
"""
