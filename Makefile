# Each target sets up .venv from requirements.lock first. Needs Python 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
# Trust the system's certificates, as a network with its own proxy requires.
UV := $(BIN)/uv --system-certs
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadscope

.PHONY: help book pdf preview quick test lint lab refresh lock bench

help:
	@echo "make book      build the HTML book into _build/html"
	@echo "make pdf       typeset the book into _build/latex/book.pdf"
	@echo "make preview   build the page and deck of one lecture (NB=path) into _build/preview"
	@echo "make quick     run the tests that need no browser, site, notebook run or class"
	@echo "make test      run the tests and every notebook (ARGS='-k 02_bayes' passes options to pytest)"
	@echo "make lint      run ruff, mypy and import-linter"
	@echo "make lab       open your own copy of the notebooks, in my-notebooks, in JupyterLab"
	@echo "make refresh   run the notebooks and store their outputs (NB=path for some of them)"
	@echo "make bench     time lecturekit against its peers, and the grading of a class"
	@echo "make lock      rewrite requirements.lock from pyproject.toml (ARGS=--upgrade for new versions)"

book: $(READY)
	$(BIN)/lecturekit build

pdf: $(READY)
	$(BIN)/lecturekit build --pdf

preview: $(READY)
	$(BIN)/lecturekit preview $(NB)

quick: $(READY)
	$(PYTEST) lecturekit tests -m "not slow and not browser" $(ARGS)

test: $(READY)
	$(PYTEST) $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# JupyterLab disables the sliders of a notebook that it has neither run nor been told to trust.
lab: $(READY)
	$(BIN)/lecturekit notebooks my-notebooks
	$(BIN)/jupyter trust my-notebooks/notebooks/*/*.ipynb >/dev/null
	$(BIN)/jupyter lab my-notebooks $(ARGS)

refresh: $(READY)
	$(BIN)/lecturekit refresh $(NB)

bench: $(READY)
	$(BIN)/python benchmarks/peers.py
	$(BIN)/python benchmarks/grading.py

lock: | $(BIN)/uv
	$(UV) pip compile pyproject.toml --quiet --extra dev --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check "uv>=0.11"

# uv is ten times quicker, but only pip reads a mirror named in pip's own configuration.
$(READY): requirements.lock pyproject.toml | $(BIN)/uv
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.lock --editable . \
		|| $(BIN)/python -m pip install --requirement requirements.lock --editable .
	@touch $@
