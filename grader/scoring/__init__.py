"""From an AutoResult, the marks and the policy to a Grade. Nothing here runs a program."""
