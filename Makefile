PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench

demo: $(VENV)/installed
	$(BIN)/backtrail hanoi 3
	$(BIN)/backtrail maze

test: $(VENV)/installed-test
	$(BIN)/pytest -q

lint: $(VENV)/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# ONLY="search files" runs only those; SCEN=X.map.scen adds a Moving AI scenario.
bench: $(VENV)/installed-bench
	$(BIN)/python benchmarks $(ONLY) $(if $(SCEN),--scen "$(SCEN)")

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
