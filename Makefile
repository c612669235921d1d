# `make run ARGS="--port 8080"` and `make test ARGS="-k dartmoor"` pass options on.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
VENV := .venv
BIN := $(VENV)/bin
ARGS ?=

.PHONY: install install-dev run demo page words test test-quick lint lint-python lint-js search soak chaos bench yardstick

install: $(VENV)/.installed
install-dev: $(VENV)/.installed-dev

run: install
	@exec $(BIN)/turnbook serve $(ARGS)

demo: install
	@$(BIN)/turnbook demo $(ARGS)

# After a change to the page's scripts or styles. The result is committed, so that installing needs no Node.
page: node_modules/.package-lock.json
	node app/web/build.js

# After a change to what players read. It adds the new messages to each catalogue under languages/.
words: install
	$(BIN)/python -m languages.update

# Three even on two cores, as many tests spend their time waiting for servers.
test: install-dev
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# The rules, the log, and the API with its description.
test-quick: install-dev
	$(BIN)/pytest --numprocesses 3 --dist loadfile @tests/quick.txt $(ARGS)

lint: lint-python lint-js

lint-python: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: install-dev node_modules/.package-lock.json
	npx biome ci --error-on-warnings
	node app/web/build.js --check
	$(BIN)/python -c 'import json; from app.api.description import description; print(json.dumps(description()))' \
		> app/web/types/openapi.json
	npx openapi-typescript app/web/types/openapi.json --default-non-nullable=false --output app/web/types/openapi.d.ts
	npx tsc --project tsconfig.json
	npx tsc --project tsconfig.strict.json

# The long form of the searches that `make test` samples. Each of the three goes on for SECONDS, or until it is done.
SECONDS ?= 3600
search: install-dev
	SEARCH_SECONDS=$(SECONDS) $(BIN)/pytest -s --timeout 0 tests/system/test_every_lie.py \
		tests/system/test_honest_games.py -k "each_lie or honest_histories" $(ARGS)

soak: install-dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

chaos: install
	$(BIN)/python -m benchmarks.chaos $(ARGS)

bench: install-dev
	$(BIN)/python -m benchmarks $(ARGS)

yardstick: install
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
	$(BIN)/python -m benchmarks.yardstick $(ARGS)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Turnbook needs Python 3.11 or newer on the PATH." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing Turnbook into $(VENV)."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing Turnbook and its test tools into $(VENV)."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $(VENV)/.installed $@
