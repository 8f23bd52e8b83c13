PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint standard proofs leaderboard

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

BASELINES := $(BIN)/inspect eval --display plain --log-dir logs/baselines
WORKPAPERS := $(BASELINES) -T sandbox=local --epochs 1

leaderboard: setup
	rm -rf logs/baselines
	$(WORKPAPERS) tieout/workpapers --model scripted/reference,scripted/hasty,scripted/trusting,scripted/overconfident,scripted/rubber-stamp,scripted/blank
	$(BASELINES) tieout/workpapers -T sandbox=local --epochs 2 --model scripted/careless
	$(WORKPAPERS) tieout/workpapers -T requests=true --model scripted/reference
	$(WORKPAPERS) tieout/review --model scripted/reference
	$(BASELINES) tieout/finrca -T retriever=provenance --model scripted/reference,scripted/rubber-stamp
	$(BIN)/tieout leaderboard logs/baselines --out leaderboard
