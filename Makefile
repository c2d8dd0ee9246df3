PYTHON ?= python3
BIN := .venv/bin
DEMO := $(BIN)/nesy-rag
DEMO_KB := --kb .venv/demo-kb

.PHONY: demo test lint test-ollama

demo: .venv/installed
	$(DEMO) add examples/documents $(DEMO_KB)
	printf 'why\nno\n$$2,400 a month\n' | $(DEMO) ask "Can I get the Winter Heating Grant?" \
	  --scenario "I am 71 and live with my wife. I pay the heating bill." --interactive $(DEMO_KB)

test: .venv/installed-dev
	$(BIN)/pytest -q -rs -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[dev]'
	touch $@ .venv/installed
