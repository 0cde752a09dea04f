# `make site` and `make test` set up .venv themselves.

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
LINTERS := node_modules/.package-lock.json

.PHONY: site serve worksheets test lint

site: worksheets
	$(BIN)/feltwork site build

serve: $(READY)
	$(BIN)/feltwork site serve

worksheets: $(READY)
	$(BIN)/python generator/generate.py
	$(BIN)/python generator/verify.py

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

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
