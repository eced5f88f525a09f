PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
SEOGO = $(BIN)/seogo

.PHONY: demo show test test-all lint

demo: $(VENV)/installed
	@$(MAKE) --no-print-directory show

show:
	$(SEOGO) punctuate examples/punctuation.txt
	$(SEOGO) hanja examples/hanja.txt
	$(SEOGO) hangul examples/hangul.txt
	$(SEOGO) date examples/dating.txt
	$(SEOGO) link examples/linking-japanese.csv examples/linking-english.csv
	$(SEOGO) vocab forecast --top 10

test: $(VENV)/installed
	$(BIN)/pytest -q -m "not train and not browser and not cluster"

# The tests that need torch, Dask or Chromium.
test-all: $(VENV)/installed-all
	$(BIN)/pytest -q -m "train or browser or cluster"

lint: $(VENV)/installed-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm install --no-package-lock --no-audit --no-fund
	npm run check

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e ".[test]"
	touch $@

$(VENV)/installed-all: $(VENV)/installed
	$(BIN)/pip install -q -e ".[test,train,cluster,browser,lint]"
	touch $@
