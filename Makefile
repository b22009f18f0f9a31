# Each target first installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint soak benchmark mutants

demo run:
	@exec $(PYTHON) launch.py $@

test: install-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -q -n 4 --dist loadgroup

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: install-dev
	TEST_LIVES=500 $(BIN)/python -m tests.support.postgres $(BIN)/python -m pytest -q -n 4 tests/life

benchmark: install-dev
	$(BIN)/python -m benchmarks

mutants: install-dev install-mutants
	$(BIN)/mutmut run
	$(BIN)/mutmut results
	$(BIN)/python scripts/sql_faults.py

install-%:
	@$(PYTHON) launch.py --install $*
