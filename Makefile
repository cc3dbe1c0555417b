PYTHON ?= python3
BIN = .venv/bin

.PHONY: play serve test check bench train pictures

play: .venv/play.stamp
	@$(BIN)/cardgames $(if $(GAME),play $(GAME))

serve: .venv/play.stamp
	@$(BIN)/cardgames serve

test: .venv/dev.stamp
	$(BIN)/pytest -q -n auto

check: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ONLY)

# The two settings keep glibc from handing each batch's memory back to the system.
train: .venv/train.stamp
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=4000000000 \
		$(BIN)/python -m cardgames_tui.training $(if $(MINUTES),--minutes $(MINUTES))

pictures: .venv/play.stamp
	PATH="$(CURDIR)/$(BIN):$$PATH" xvfb-run -a -s '-screen 0 1920x1200x24' assets/take-pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/play.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/%.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	@touch $@
