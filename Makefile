PYTHON ?= python3
# To choose a build of PyTorch: make demo TORCH="torch --index-url https://download.pytorch.org/whl/cpu"
TORCH ?= torch
BIN := .venv/bin

.PHONY: demo test lint bench

demo: .venv/with-core
	$(BIN)/snakemake demo
	@echo "Open results/demo/report.html"

test: lint
	$(BIN)/pytest -n 2

lint: .venv/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

# For some rows only: make bench ARGS="shap-binary reads"
bench: .venv/with-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/with-core: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install $(TORCH)
	$(BIN)/pip install -e .
	touch $@

.venv/with-test .venv/with-bench: .venv/with-%: .venv/with-core
	$(BIN)/pip install -e ".[$*]"
	touch $@
