PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint standard proofs

setup: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[finrca,k8s,privacy,dev]'
	touch $@

demo: setup
	$(BIN)/tieout demo

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

standard: setup
	$(BIN)/pytest -m standard

proofs: setup
	$(BIN)/pytest -m proof
