# Shortcuts for CMake, which builds everything. For example:
#   make build OPTIONS='-DGRIDTUNE_GPU=hip -DGRIDTUNE_ARCHS=gfx90a'
#   make tune TUNE='--kernel xorwow'
BUILD ?= build
JOBS ?= $(shell nproc)
# One more, since some tests mostly wait. Beyond eight, the longest group of tests sets the pace.
TEST_JOBS ?= $(shell echo $$(($(JOBS) < 8 ? $(JOBS) + 1 : 8)))
MAKEFLAGS += --no-print-directory

configure = cmake -S . -B $(BUILD) --log-level=WARNING $(OPTIONS)
compile = cmake --build $(BUILD) --parallel $(JOBS)
ctest = ctest --test-dir $(BUILD) --output-on-failure --no-tests=error

# The tests build the project several times over, so they share a compiler cache. With a base folder
# it also serves copies of the source.
export CCACHE_BASEDIR ?= $(CURDIR)
cached = -DCMAKE_C_COMPILER_LAUNCHER=$$(command -v ccache)

.PHONY: build tune build-tests test test-gpu clean

build:
	@tools/setup.sh build
	$(configure) -DGRIDTUNE_TESTS=OFF
	$(compile)

tune: build
	$(BUILD)/gridtune tune $(TUNE)
	@$(compile) >/dev/null
	@echo 'The library in $(BUILD) is rebuilt with the new headers.' >&2

build-tests:
	@tools/setup.sh ctest
	$(configure) -DGRIDTUNE_TESTS=ON $(cached)
	$(compile)

# Spinning threads are slow where other tests share the cores.
test: export OMP_WAIT_POLICY = passive
test:
	@tools/setup.sh test
	@$(MAKE) build-tests
	$(ctest) --label-exclude '^gpu$$' --parallel $(JOBS)
	GRIDTUNE_BUILD=$(BUILD) $$(tools/setup.sh python) -m pytest -q --numprocesses $(TEST_JOBS)

test-gpu: build-tests
	$(ctest) --label-regex '^gpu$$'

clean:
	rm -rf $(BUILD)
