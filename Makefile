PYTHON ?= python3
ARGS ?=
BIN := .venv/bin

.PHONY: grade test lint bench

grade: .venv/has-grader
	$(BIN)/grader grade $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	for hooks in examples/*/testcases/*.py; do $(BIN)/mypy $$hooks || exit 1; done

# As users install it: from a wheel, into an environment without the tools of development.
bench:
	$(PYTHON) -m venv .venv/bench
	.venv/bench/bin/pip install --quiet '.[pytest,similarity,wasi]'
	.venv/bench/bin/python benchmarks/run.py $(ARGS)

.venv/has-grader: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q grader
	touch $@

.venv/has-%: .venv/has-grader
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
