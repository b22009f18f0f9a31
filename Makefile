# Each target first installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint benchmark mutants

demo: .venv/has-demo
	@$(BIN)/escalator-bot demo

run: .venv/has-postgres
	@exec $(BIN)/escalator-bot run

test: .venv/has-dev
	$(BIN)/python -m pytest -q -n 2

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/has-dev
	$(BIN)/python -m benchmarks

mutants: .venv/has-dev .venv/has-mutants
	$(BIN)/mutmut run
	$(BIN)/mutmut results
	$(BIN)/python scripts/sql_faults.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@
