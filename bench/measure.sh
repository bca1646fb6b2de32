#!/usr/bin/env bash
# Takes the measurements behind docs/figures.md. tools/figures.py then writes that page.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: bench/measure.sh BUILD OUTDIR [PART...]

Each part writes OUTDIR/PART.csv, and the default is all but the last. BUILD is a CUDA build.

  generators       beside cuRAND: set-up, 64 KiB, 16 MiB and 512 MiB
  sustained        the same at 512 MiB, with no rests
  variants         misaligned buffers, odd positions and a large lambda
  untuned          tuned against default, at sizes that no sweep measured
  dense            the same, at 32 sizes that are 15% apart
  best             tuned against the best configuration, at two such sizes
  poisson          small calls with a new lambda each, beside cuRAND
  dropin           the cuRAND drop-in beside cuRAND
  primitives       beside CUB
  examples         what tuning gains on examples/
  host_generators  on one core, beside cuRAND's host generators and Random123
  host             on one core, beside oneMKL, if the build found that
END
    exit 2
}

measure_generators() { "$build/peers" 0 64 16384 524288; }
measure_sustained() { "$build/peers" --sustained 524288; }
measure_variants() { "$build/peers" --alone --variants 16384 524288; }
measure_untuned() {
    "$build/peers" --alone --untuned 8 200 700 2048 4500 10000 36000 55000 130000 300000 976563
}
measure_dense() {
    local sizes=(2200)
    while ((${#sizes[@]} < 32)); do
        sizes+=($((sizes[-1] * 115 / 100)))
    done
    "$build/peers" --alone --untuned "${sizes[@]}"
}
measure_best() { "$build/peers" --alone --best 1536 102400; }
measure_poisson() { "$build/peers" --lambdas; }
measure_dropin() { "$build/dropin_peers"; }
measure_primitives() { "$build/primitive_peers"; }
measure_host_generators() { OMP_NUM_THREADS=1 "$build/peers" --host 4096; }
measure_host() { "$build/host_peers"; }
measure_examples() {
    local manifest manifests=()
    for manifest in "$root"/examples/*/gridtune.json; do
        manifests+=(--manifest "$manifest")
    done
    "$build/gridtune" sweep --device 0 --results "$scratch/results" "${manifests[@]}" >&2
    "$build/gridtune" compare --json "$scratch/results" "${manifests[@]}" |
        python3 "$root/bench/gains_as_csv.py"
}

hardware_of() {
    if [[ $1 == host* ]]; then
        sed -n '/^model name/{s/^[^:]*: //p;q}' /proc/cpuinfo
        return
    fi
    local gpu
    gpu=$(nvidia-smi --id="${CUDA_VISIBLE_DEVICES%%,*}" --query-gpu=name,driver_version --format=csv,noheader)
    echo "${gpu/, /, driver }, CUDA $(nvidia-smi | sed -n 's/.*CUDA Version: *\([0-9.]*\).*/\1/p')"
}

(($# >= 2)) || usage
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1
out=$2
shift 2
(($#)) || set -- generators sustained variants untuned dense best poisson dropin primitives examples host_generators
for part; do
    declare -F "measure_$part" >/dev/null || usage
done

# CUDA and nvidia-smi must mean the same GPU by a number.
export CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=${CUDA_VISIBLE_DEVICES:-0}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$out"
status=0
for part; do
    SECONDS=0
    # Not in a condition, where bash would ignore a failure of any step but the last.
    set +e
    (
        set -e
        printf '# '
        hardware_of "$part"
        "measure_$part"
    ) >"$scratch/part.csv"
    failure=$?
    set -e
    if ((failure)); then
        mv "$scratch/part.csv" "$out/$part.partial"
        echo "$part failed; what it had measured is in $out/$part.partial" >&2
        status=3
    else
        mv "$scratch/part.csv" "$out/$part.csv"
        echo "$out/$part.csv: $SECONDS s" >&2
    fi
done
exit $status
