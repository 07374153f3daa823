PYTHON ?= python3
HOME_ASSISTANT_PYTHON ?= python3.13
BIN := .venv/bin
NODE_MODULES := .tools/js/node_modules

.PHONY: run test test-home-assistant test-system lint bench pictures flash test-arm64

run: .venv/installed-
	$(BIN)/hackdeck sim $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -n auto $(ARGS)

test-arm64: .venv/installed-lint
	PATH="$(CURDIR)/$(BIN):$$PATH" .ci/test-arm64 $(ARGS)

test-system: .venv/installed-test
	$(BIN)/python -m tests.system.releases
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder --basetemp .tools/system/logs \
		-o testpaths=tests/system $(ARGS)

# Home Assistant needs a newer Python than the deck does.
test-home-assistant: .venv/installed-test
	test -d .tools/home-assistant || $(HOME_ASSISTANT_PYTHON) -m venv .tools/home-assistant
	.tools/home-assistant/bin/pip install --quiet homeassistant paho-mqtt
	HOME_ASSISTANT_PYTHON=.tools/home-assistant/bin/python \
		$(BIN)/pytest tests/room/check_home_assistant.py

lint: .venv/installed-lint .tools/pico-stubs .tools/js/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports
	NODE_PATH=$(NODE_MODULES) $(NODE_MODULES)/.bin/eslint --config .ci/js/eslint.config.cjs \
		controller simulator hardware
	NODE_PATH=$(NODE_MODULES) node --test .ci/js/browsers.test.cjs
	$(NODE_MODULES)/.bin/tsc --project .ci/js

bench: .venv/installed-test
	$(BIN)/python -m bench $(ARGS)

pictures: .venv/installed-test
	for script in docs/make_*.py; do PYTHONPATH=. $(BIN)/python $$script || exit 1; done

flash: .venv/installed-flash
	$(BIN)/mpremote connect auto cp firmware/debounce.py firmware/dice_pad.py firmware/main.py : + reset

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "hackdeck needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# What follows the dash is the extra to install.
.venv/installed-: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

.tools/pico-stubs: | $(BIN)/python
	$(BIN)/pip install --quiet --target $@ 'micropython-rp2-stubs==1.29.*'

.tools/js/installed: .ci/js/package.json
	@command -v npm >/dev/null || { echo 'make lint needs Node 18.18 or later, and npm'; exit 1; }
	mkdir -p $(@D)
	cp $< $(@D)
	npm install --prefix $(@D) --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@
