# Short cuts that install what is missing and call CMake. PRESET is release, debug or sanitize.
PRESET ?= release
BUILD := $(if $(filter release,$(PRESET)),build,build-$(PRESET))
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Debian installs its Python modules for this interpreter only.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

MAKEFLAGS += --no-print-directory

.PHONY: all configure demo explore test-programs test environment python-configure python test-python stubs lint bench fuzz wheel conda

all: configure
	cmake --build --preset $(PRESET) -j $(JOBS)

configure:
	@cmake/install-packages build
	cmake --preset $(PRESET) --log-level=WARNING

demo: all
	$(BUILD)/bin/sentei mine trees docs/examples/garden.conllu --label upos -M 3 --top 10 --columns example

explore: all
	$(BUILD)/bin/sentei explore docs/examples/garden.conllu --model docs/examples/garden-model.json

test-programs: configure
	cmake --build --preset $(PRESET) -j $(JOBS) --target sentei sentei_tests

test: test-programs
	@cmake/install-packages test
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --progress --no-tests=error
	SENTEI=$(BUILD)/bin/sentei $(PYTHON) -m pytest -n $(JOBS)
ifeq ($(PRESET),release)
	tests/python/run $(BUILD)
endif

# The Python package is built in the same folder, for the conda environment of its tests.
WITH_PYTHON = --log-level=WARNING -DSENTEI_PYTHON=ON -DPython_EXECUTABLE=$(CURDIR)/$(BUILD)/python/bin/python
environment:
	@tests/python/make-environment $(CURDIR)/$(BUILD)/python || { echo "This needs micromamba or conda." >&2; exit 1; }

python-configure: configure environment
	cmake $(BUILD) $(WITH_PYTHON)

python: python-configure
	cmake --build --preset $(PRESET) -j $(JOBS) --target python

# This makes no wheel and installs nothing. TESTS narrows it, as in TESTS="-k rules".
test-python: python
	PYTHONPATH=$(CURDIR)/$(BUILD)/package $(BUILD)/python/bin/python -m pytest tests/python $(TESTS)

# Run this after changing a job's options.
stubs: python
	PYTHONPATH=$(CURDIR)/$(BUILD)/package $(BUILD)/python/bin/python -m sentei._stubs apps/python/sentei/options.pyi

# It configures a folder of its own, so that it can run beside a build.
lint: environment
	@cmake/install-packages build lint
	cmake -S . -B build-lint $(WITH_PYTHON)
	.ci/lint build-lint $(BUILD)/python

# The two ports are slow to test, and no part of CI. ARM_TESTS names files of tests/commands. Under
# the emulator, the unit tests take too long, and tests that inspect the process see the emulator.
.PHONY: test-arm test-libcxx
ARM_TESTS ?= known_answers docs studies rules
test-arm:
	@cmake/install-packages arm test
	cmake/ports/prepare-arm
	cmake --preset arm --log-level=WARNING
	cmake --build build-arm -j $(JOBS) --target sentei
	SENTEI=build-arm/emulated/sentei $(PYTHON) -m pytest -n $(JOBS) $(ARM_TESTS:%=tests/commands/test_%.py)

# It leaves out the tests that drive a browser, and the one that builds with the usual compiler.
test-libcxx:
	@cmake/install-packages build libcxx test
	cmake/ports/prepare-libcxx $(JOBS)
	cmake --preset libcxx --log-level=WARNING
	cmake --build build-libcxx -j $(JOBS) --target sentei sentei_tests
	ctest --test-dir build-libcxx -j $(JOBS) --output-on-failure --progress --no-tests=error
	SENTEI=build-libcxx/bin/sentei $(PYTHON) -m pytest -n $(JOBS) \
	  $(patsubst %,--ignore=tests/commands/test_%.py,explorer page installation)

bench: all
	@cmake/install-packages bench
	cmake --build --preset $(PRESET) --target critical_path
	$(PYTHON) tests/bench/run.py $(BUILD)/bin/sentei $(TOPICS)

FUZZ_SECONDS ?= 300
fuzz:
	@cmake/install-packages build fuzz
	cmake --preset fuzz --log-level=WARNING
	cmake --build build-fuzz -j $(JOBS) --target sentei_fuzz
	$(PYTHON) tests/fuzz/fuzz.py build-fuzz/bin/sentei_fuzz $(FUZZ_SECONDS) $(TARGETS)

# These two write packages into dist, then install them in fresh environments and test them there.
wheel:
	@cmake/install-packages build
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) packaging/wheel/build $(PYTHONS)

conda:
	CPU_COUNT=$(JOBS) packaging/conda/build
