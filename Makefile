# Short cuts that install what is missing and call CMake. PRESET is release, debug or sanitize.
PRESET ?= release
BUILD := $(if $(filter release,$(PRESET)),build,build-$(PRESET))
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Debian installs its Python modules for this interpreter only.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

MAKEFLAGS += --no-print-directory

.PHONY: all configure demo test lint bench

all: configure
	cmake --build --preset $(PRESET) -j $(JOBS)

configure:
	@cmake/install-packages build
	cmake --preset $(PRESET) --log-level=WARNING

demo: all
	$(BUILD)/bin/sentei mine trees docs/examples/garden.conllu --label upos -M 3 --top 10 --columns example

test: configure
	@cmake/install-packages test
	cmake --build --preset $(PRESET) -j $(JOBS) --target sentei sentei_tests
	$(BUILD)/bin/sentei_tests --gtest_brief=1
	SENTEI=$(BUILD)/bin/sentei $(PYTHON) -m pytest
ifeq ($(PRESET),release)
	tests/python/run $(BUILD)
endif

lint: configure
	@cmake/install-packages lint
	.ci/lint $(BUILD)

bench: all
	@cmake/install-packages bench
	$(PYTHON) tests/bench/run.py $(BUILD)/bin/sentei $(TOPICS)
