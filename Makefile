PYTHON ?= python3
BIN := .venv/bin
# An older generator on purpose: the stubs refuse any grpcio or protobuf older than it.
GENERATOR := grpcio-tools==1.71.0

.PHONY: demo test lint stubs check-stubs

demo: .venv/installed
	$(BIN)/python examples/demo.py

test: .venv/installed
	$(BIN)/pytest -q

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

.venv-stubs/installed: Makefile
	$(PYTHON) -m venv .venv-stubs
	.venv-stubs/bin/pip install -q $(GENERATOR)
	touch $@
