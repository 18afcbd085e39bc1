"""The server of `grader review`. No other command imports it."""
