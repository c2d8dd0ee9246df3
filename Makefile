PYTHON ?= python3
BIN := .venv/bin
DEMO := $(BIN)/nesy-rag
DEMO_KB := --kb .venv/demo-kb

OLLAMA_URL ?= http://127.0.0.1:11434

.PHONY: demo test lint bench test-ollama

demo: .venv/installed
	$(DEMO) add examples/documents $(DEMO_KB)
	printf 'why\n$$2,400 a month\nno\n' | $(DEMO) ask "Can I get the Winter Heating Grant?" \
	  --scenario "I am 71 and live with my wife. I pay the heating bill for our home." --interactive $(DEMO_KB)

test: .venv/installed-dev
	$(BIN)/pytest -q -rs -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# BENCH passes options on, as in BENCH='--sharc dev.json --model ollama:NAME'.
bench: .venv/installed-dev
	$(BIN)/python benchmarks/speed.py $(BENCH)

# Compiles on a running Ollama, through both clients. PASSAGES is a JSON Lines file, if any.
test-ollama: .venv/installed-dev
	$(if $(MODEL),,$(error name one of Ollama's models: make test-ollama MODEL=NAME))
	NESY_LIVE_URL=$(OLLAMA_URL) NESY_LIVE_MODEL=$(MODEL) NESY_LIVE_PASSAGES=$(PASSAGES) \
	  $(BIN)/pytest -q -s tests/live

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[dev]'
	touch $@ .venv/installed
