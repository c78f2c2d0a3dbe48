BIN := .venv/bin
PYTHON ?= python$(shell cat .python-version)

.PHONY: run test lint pytest

run: .venv/.run
	$(BIN)/snakemake --cores 2

test: lint pytest

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

pytest: .venv/.test
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

docs/rule-graph.svg: Snakefile $(wildcard rules/*.smk) | .venv/.run
	$(BIN)/snakemake --rulegraph | tred | dot -Tsvg -Gnodesep=0.15 -Granksep=0.35 >$@
