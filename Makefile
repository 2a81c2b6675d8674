# `make serve` and `make test` do all their own set-up. Flags go in ARGS:
#   make serve ARGS="--host 0.0.0.0"      make test ARGS="-k replay"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test test-slow pytest compiled-solver lint messages bench fuzz contracts lock typescript-client

serve: .venv/.serves
	$(BIN)/duchess serve $(ARGS)

# Tests spend much of their time waiting, so there are more processes than cores.
JOBS ?= 4
PYTEST = $(BIN)/pytest -n $(JOBS) --dist loadfile --no-loadscope-reorder

test: .venv/.tests
	@$(MAKE) --no-print-directory -j2 lint compiled-solver
	$(PYTEST) -m "not slow" $(ARGS)

# Crashes, past releases, fuzzing, and the rest of the browser tests.
test-slow: compiled-solver
	$(PYTEST) -m slow $(ARGS)

# Any tests, without the linters.
pytest: .venv/.tests
	$(PYTEST) $(ARGS)

# Once, and not by each of the tests' servers at the same time.
compiled-solver: .venv/.tests
	@$(BIN)/python -c 'from games.solver import jobs; jobs.compile_all()'

bench: .venv/.tests
	$(BIN)/python -m benchmarks $(ARGS)

# ARGS: move, seed or replay, and a number of seconds.
fuzz: .venv/.serves
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m fuzz.parsers $(ARGS)

# Writes the schemas, the test vectors and the types, unless the change would break a client.
contracts: .venv/.tests node_modules/.package-lock.json
	$(BIN)/python -m tests.support.contracts

# Updates the catalogs in config/locale from the source, and compiles them. It needs GNU gettext.
messages: .venv/.tests
	$(BIN)/python -m tests.support.catalogs $(ARGS)

# Builds dist/duchess-client-VERSION.tgz, for `npm install`.
typescript-client: node_modules/.package-lock.json
	@mkdir -p dist
	npm pack --silent --workspace sdk/typescript --pack-destination dist

lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@if command -v npm >/dev/null; then \
		$(MAKE) --no-print-directory node_modules/.package-lock.json && npm run --silent check; \
	else \
		echo "Skipped the JavaScript checks: install Node.js 20 or later to run them."; test -z "$$CI"; \
	fi

# Pins what pyproject.toml asks for. ARGS=--upgrade moves to the newest versions.
lock: .venv/.created
	@test -x $(BIN)/uv || $(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile $(LOCK) pyproject.toml -o requirements/serve.txt
	$(BIN)/uv pip compile $(LOCK) --group dev -c requirements/serve.txt -o requirements/test.txt

LOCK = --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" $(ARGS)

.venv/.created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Duchess Race needs Python 3.11 or later. Name one with PYTHON=python3.11.")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.serves: .venv/.created requirements/serve.txt pyproject.toml
	$(BIN)/pip install --quiet -r requirements/serve.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@

# The tests need uv anyway, and it installs the rest far sooner than pip.
.venv/.tests: .venv/.created requirements/serve.txt requirements/test.txt pyproject.toml
	$(BIN)/pip install --quiet -c requirements/test.txt uv
	$(BIN)/uv pip install --quiet --python .venv --compile-bytecode \
		-r requirements/serve.txt -r requirements/test.txt --editable .
	@touch .venv/.serves $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
