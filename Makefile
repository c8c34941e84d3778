PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint check

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[demo]'
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[demo,dev]'
	touch $@

demo: .venv/installed
	$(BIN)/sitac demo

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test
