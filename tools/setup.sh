#!/bin/sh
# Provides what a job needs: installs it on Debian and its relatives, and names it elsewhere.
#
#   tools/setup.sh build|ctest|test|ci
#   tools/setup.sh python          prints the interpreter that can run the tests
set -eu

program() { command -v "$1"; }
header() { echo "#include <$1>" | "${CC:-cc}" -D__HIP_PLATFORM_AMD__ -E -; }
library() { test -f "$("${CC:-cc}" -print-file-name="$1")"; }
python_with() {
    for python in python3 /usr/bin/python3; do
        "$python" -c "import $1" 2>/dev/null && echo "$python" && return
    done
    return 1
}

test_modules="pytest, xdist, jsonschema, jinja2"
missing=""
# need PACKAGES PROBE...
need() {
    packages=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $packages"
}

hip_compiler() (
    PATH=${ROCM_PATH:-/opt/rocm}/bin:${HIP_PATH:-/opt/rocm}/bin:$PATH
    program hipcc || program amdclang++
)
cuda_compiler() { program nvcc || test -x "${CUDA_PATH:-/usr/local/cuda}/bin/nvcc"; }
# The Makefile's OPTIONS decide, or else what the build folder was last configured with.
host_only() {
    case ${OPTIONS:-} in
    *GRIDTUNE_GPU=none*) true ;;
    *GRIDTUNE_GPU=*) false ;;
    *) grep -qs '^GRIDTUNE_GPU:.*=none$' "${BUILD:-build}/CMakeCache.txt" ;;
    esac
}

for_build() {
    need gcc program "${CC:-cc}"
    need libc6-dev header stdio.h
    need make program make
    need cmake program cmake
    need libjansson-dev header jansson.h
    need libxxhash-dev header xxhash.h
    need zlib1g-dev header zlib.h
    need python3-jinja2 python_with jinja2
    if host_only; then return; fi
    # Only a machine with such a GPU needs its compiler. Debian has NVIDIA's in non-free. hipcc
    # brings its device libraries, whose package is named differently in each release.
    if [ -e /dev/kfd ]; then need "hipcc libamdhip64-dev" hip_compiler; fi
    if [ -e /dev/nvidiactl ]; then need nvidia-cuda-toolkit cuda_compiler; fi
}

for_ctest() {
    for_build
    need ccache program ccache
    need pkg-config program pkg-config
    need libcmocka-dev library libcmocka.so
    need librandom123-dev header Random123/philox.h
}

for_test() {
    for_ctest
    need g++ program c++
    need git program git
    need ninja-build program ninja
    need mandoc program mandoc
    need chromium program chromium
    need libamdhip64-dev header hip/hip_runtime_api.h
    need "python3-pytest python3-pytest-xdist python3-jsonschema python3-jinja2" python_with "$test_modules"
}

for_ci() {
    for_test
    need clang-format program clang-format
    need clang-tidy program clang-tidy
    need libomp-dev dpkg -s libomp-dev
    need dpkg-dev program dpkg-shlibdeps
    need file program file
    need "munge slurmctld slurmd slurm-client" test -x /usr/sbin/slurmd
    need iproute2 program ip
    need python3-venv /usr/bin/python3 -c "import ensurepip"
    need hipcc program hipcc
    need nvidia-cuda-toolkit cuda_compiler
}

case ${1:-} in
build | ctest | test | ci) "for_$1" ;;
python) python_with "$test_modules"; exit ;;
*) echo "usage: $0 build|ctest|test|ci|python" >&2; exit 2 ;;
esac

advise_host() {
    case $missing in
    *hipcc* | *nvidia-cuda-toolkit*)
        echo "To do without the GPU and tune the host: make tune OPTIONS=-DGRIDTUNE_GPU=none" >&2 ;;
    esac
}

[ -n "$missing" ] || exit 0
if ! program apt-get >/dev/null; then
    echo "Install what Debian calls these packages, and run this again:$missing" >&2
    advise_host
    exit 3
fi
echo "Installing:$missing" >&2
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word per package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ||
    { advise_host; exit 3; }
