PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test windows newest lint bench

# The demo needs only the product, so it does not wait for the developers' tools.
$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.tools: $(VENV)/.product
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

# The examples hold two wrong calls on purpose, so their audit exits with 1.
demo: $(VENV)/.product
	@rm -rf build/demo && mkdir -p build/demo
	$(BIN)/matchledger --db build/demo/ledger.db import examples
	$(BIN)/matchledger --db build/demo/ledger.db audit || test $$? = 1
	$(BIN)/matchledger --db build/demo/ledger.db why ciel ciel2
	$(BIN)/matchledger --db build/demo/ledger.db board ciel --at 15
	$(BIN)/matchledger --db build/demo/ledger.db export ciel --format html -o build/demo/ciel.html

test: $(VENV)/.tools
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -rs

windows:
	.ci/windows

newest:
	.ci/newest

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tools
	$(BIN)/python -m tests.benchmarks $(BENCH)
