# `make site` and `make test` set up .venv themselves.

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
LINTERS := node_modules/.package-lock.json

# tests/conftest.py makes the groups. In their own order the browser's, the longest, starts first.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder
# These solve, mutate every worksheet, build sites or drive a browser.
SLOW := browser engine/postflop engine/test_replay.py release sheets site solver \
	cards/test_equity.py tree/test_properties.py web/test_table.py

.PHONY: site serve worksheets quick test lint

site: worksheets
	$(BIN)/feltwork site build

serve: $(READY)
	$(BIN)/feltwork site serve

worksheets: $(READY)
	$(BIN)/python generator/generate.py
	$(BIN)/python generator/verify.py

quick: lint
	$(PYTEST) $(SLOW:%=--ignore tests/%)

test: lint
	$(PYTEST)

lint: $(READY) $(LINTERS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(LINTERS): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
