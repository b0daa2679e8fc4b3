PYTHON ?= python3
BIN := .venv/bin
DATA ?= data
# The last generator whose stubs load on protobuf 4, as the light client's must. It has wheels up to Python 3.12.
GENERATOR := grpcio-tools==1.62.3

.PHONY: demo data test test-lowest test-light lint stubs check-stubs

demo: .venv/installed
	$(BIN)/python examples/demo.py

# Downloads the public gold data and builds it in DATA. SETS picks some, as in SETS=wordlists/test.
data: .venv/installed
	$(BIN)/python -m tools.data "$(DATA)" $(SETS)

test: .venv/installed
	$(BIN)/wordkin warm-up
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

# The same tests, with the lowest release of each library that pyproject.toml allows.
test-lowest: .venv-lowest/installed
	.venv-lowest/bin/wordkin warm-up
	.venv-lowest/bin/pytest -q -n auto --maxprocesses 4 --dist worksteal

# Installs the light client in several ways, and tries each against a server.
test-light: .venv/installed
	$(BIN)/pytest -q -m light tests/light

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint

stubs: .venv-stubs/installed
	.venv-stubs/bin/python -m grpc_tools.protoc -Iprotos --python_out=protos --pyi_out=protos \
		--grpc_python_out=protos protos/wordkin/v1/*.proto

check-stubs: stubs
	git diff --exit-code -- protos

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e '.[dev]'
	touch $@

.venv-lowest/installed: pyproject.toml .venv/installed
	$(PYTHON) -m venv .venv-lowest
	$(BIN)/uv pip compile -q --python .venv-lowest/bin/python --resolution lowest-direct \
		--extra dask --extra s3 --extra plot pyproject.toml > .venv-lowest/constraints.txt
	$(BIN)/uv pip install -q --python .venv-lowest/bin/python -c .venv-lowest/constraints.txt -e '.[dev]'
	touch $@

.venv-stubs/installed: Makefile
	$(PYTHON) -m venv .venv-stubs
	.venv-stubs/bin/pip install -q $(GENERATOR)
	touch $@
