"""The code that lives in the student's interpreter.

Every page of it is copied for each case, so it imports as little as it can: no `typing`, no
`enum`, and the C halves of `signal` and `socket`. It holds no case data and no answers.

`program.Launch` and all that it imports need only two streams and a folder, so any runner can use
them. What needs an operating system is in `limits`, `lockdown`, `server` and `single`.
"""
