PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --locked

.PHONY: lab test test-slow test-hosts test-hub lint notebooks site bench

# Two kernels run at once, and more threads than cores only wait on each other.
test test-slow test-hosts notebooks: export OMP_NUM_THREADS = 1
# Or each of a hundred kernels would compile prfkit anew.
test test-slow test-hosts notebooks: export PYTHONDONTWRITEBYTECODE =

lab: | $(UV)
	$(RUN) --no-dev prfkit lab notebooks $(ARGS)

test: | $(UV)
	$(RUN) pytest -n 2 --dist loadfile --no-loadscope-reorder -m "not slow" $(ARGS)

test-slow: tests/javascript/node_modules | $(UV)
	$(RUN) pytest -n 2 --dist loadfile --no-loadscope-reorder -m slow $(ARGS)

# These two are parts of test-slow.
test-hosts: tests/javascript/node_modules | $(UV)
	$(RUN) pytest -n 2 --dist loadfile tests/hosts/site tests/hosts/test_colab.py $(ARGS)

test-hub: | $(UV)
	$(RUN) pytest tests/hosts/test_hub.py $(ARGS)

lint: tests/javascript/node_modules | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	npm --prefix tests/javascript run --silent lint

notebooks: | $(UV)
	$(RUN) python -m course build $(ARGS)

site: | $(UV)
	$(RUN) --no-default-groups --group course python -m course site --out site $(ARGS)

bench: | $(UV)
	$(RUN) --group bench python -m tests.benchmarks $(ARGS)

tests/javascript/node_modules: tests/javascript/package-lock.json
	npm --prefix tests/javascript ci --no-audit --no-fund
	touch $@

.uv/bin/uv:
	$(PYTHON) -m pip install --quiet --target .uv uv \
	  || { $(PYTHON) -m venv .uv && .uv/bin/python -m pip install --quiet uv; } \
	  || { echo "This Python has no pip. Install pip (Debian: python3-pip) or uv, then try again."; exit 1; }
