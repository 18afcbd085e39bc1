"""The stages in order: prepare a suite, grade submissions against it, and keep the results."""
