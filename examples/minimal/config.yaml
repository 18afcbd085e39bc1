# The program that students hand in. reference/ holds yours, which supplies the expected output.
program: double.py
cases:
  - input: 4
  - input: 0
  - {input: -35, hidden: true}
