PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint standard proofs same-exam leaderboard

setup: .venv/.installed

INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable

# The demo takes no extra: finrca's libraries have no build for older Macs.
.venv/.core: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[finrca,k8s,privacy,dev]'
	touch .venv/.core $@

demo: .venv/.core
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

# Needs uv, which finds or fetches each Python. The first of these is what the others are compared with.
UV ?= uv
EXAMS := build/same-exam
PINNED := --constraint constraints.txt
ELSEWHERE := 3.11-pinned 3.13-pinned 3.11-lowest

same-exam: $(ELSEWHERE:%=exam-on-%)
	for other in $(ELSEWHERE); do diff $(EXAMS)/$(firstword $(ELSEWHERE)).txt $(EXAMS)/$$other.txt || exit 1; done
	@echo "The same exam on: $(ELSEWHERE)"

exam-on-%:
	$(UV) venv --quiet --clear --python $(firstword $(subst -, ,$*)) $(EXAMS)/$*
	$(UV) pip install --quiet --python $(EXAMS)/$* --editable . \
		$(if $(findstring lowest,$*),--resolution lowest-direct --requirements pyproject.toml,$(PINNED))
	$(EXAMS)/$*/bin/python -P tests/same_exam.py > $(EXAMS)/$*.txt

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
