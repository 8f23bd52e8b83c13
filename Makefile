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

# The workers share the cores, so no library may start threads of its own.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4

test: setup
	$(PYTEST) --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

standard: setup
	$(PYTEST) --dist loadfile -m standard

proofs: setup
	$(PYTEST) -m proof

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

# The blind solves' scores are kept in leaderboard/blind/. The scripted auditors sit the same companies.
FIELD := $(WORKPAPERS) tieout/field --model scripted/reference,scripted/guesser,scripted/shotgun,scripted/sampler,scripted/textbook,scripted/alarmist,scripted/blank
AUDITED := manufacturing:200001,staffing:200002,manufacturing:200003,staffing:200004,manufacturing:200005,staffing:200006,manufacturing:200007,staffing:200008,manufacturing:200009,staffing:200010
BY_CYCLE := manufacturing:200011,staffing:200012,manufacturing:200013,staffing:200014,staffing:200016

leaderboard: setup
	rm -rf logs/baselines
	mkdir -p logs && cp -R leaderboard/blind logs/baselines
	$(FIELD) -T tasks=field-audit -T engagements=$(AUDITED)
	$(FIELD) -T tasks=field-revenue,field-purchases,field-payroll,field-inventory,field-treasury -T engagements=$(BY_CYCLE)
	$(WORKPAPERS) tieout/workpapers --model scripted/reference,scripted/hasty,scripted/trusting,scripted/overconfident,scripted/rubber-stamp,scripted/blank
	$(BASELINES) tieout/workpapers -T sandbox=local --epochs 2 --model scripted/careless
	$(WORKPAPERS) tieout/workpapers -T requests=true --model scripted/reference
	$(WORKPAPERS) tieout/review --model scripted/reference
	$(BASELINES) tieout/finrca -T retriever=provenance --model scripted/reference,scripted/rubber-stamp
	$(BIN)/tieout leaderboard logs/baselines --out leaderboard
