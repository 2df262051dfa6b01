# Every target creates the environment in .venv first, if it is missing or older than pyproject.toml.

VENV ?= .venv
BIN := $(VENV)/bin
BASELINE := stepcheck-baseline.json
PYTHON ?= $(shell for python in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)

.PHONY: verify handouts test baseline lint bench soundness guards laws

verify: $(VENV)/has-core
	$(BIN)/stepcheck verify derivations

handouts: $(VENV)/has-plot
	$(BIN)/stepcheck handout derivations --out build

test: $(VENV)/has-test
	$(BIN)/stepcheck verify derivations --baseline $(BASELINE)
	$(BIN)/pytest --numprocesses auto --dist loadfile

baseline: $(VENV)/has-core
	$(BIN)/stepcheck baseline derivations --out $(BASELINE)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# For example: make bench ARGS="pages recheck --folder my-notes"
bench: $(VENV)/has-test
	$(BIN)/python -m benchmarks $(ARGS)

soundness: $(VENV)/has-core
	$(BIN)/python -m benchmarks.soundness $(ARGS)

# For example: make guards ARGS=matrices/
guards: $(VENV)/has-test
	$(BIN)/python -m benchmarks.guards $(ARGS)

laws: $(VENV)/has-core
	$(BIN)/python -m benchmarks.laws > docs/laws.md

$(BIN)/pip:
	$(or $(PYTHON),$(error Python 3.11 or later is needed; name it with PYTHON=...)) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.$(if $(filter core,$*),,[$*])'
	$(BIN)/python -m compileall -q stepcheck
	@touch $@
