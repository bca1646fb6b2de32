"""Prints lib/include/gridtune/kernel/f64_tables.h. Every entry is correctly rounded."""

import struct
from decimal import Decimal, getcontext

PI = Decimal("3.14159265358979323846264338327950288419716939937510")

HEAD = """\
/* Printed by tools/f64_tables.py. Do not edit. */
#ifndef GRIDTUNE_KERNEL_F64_TABLES_H
#define GRIDTUNE_KERNEL_F64_TABLES_H

#include <gridtune/kernel/bits.h>

typedef struct __attribute__((aligned(16))) gt_f64_tables {
    /* r, the reciprocal of (257 + i) / 512, and 2 ln r. The last entry's logarithm is
     * tiny instead of zero, which keeps a reciprocal root finite. */
    double logarithm[2 * 256];
    double direction[2 * 256]; /* the sine and cosine of (i + 1 / 2) / 256 turns */
    /* 2^(i / 512), with i << 43 taken from its bits. Adding n << 43 to the bits of entry n mod 512
     * then gives 2^(n / 512). */
    double power[512];
} gt_f64_tables;

GT_INLINE const gt_f64_tables *gt_constant_f64_tables(void)
{
    /* clang-format off */
    static const gt_f64_tables tables = {"""

TAIL = """\
    };
    /* clang-format on */
    return &tables;
}

#endif"""


def sine(angle: Decimal) -> Decimal:
    total = term = angle
    for n in range(3, 101, 2):
        term *= -angle * angle / (n * (n - 1))
        total += term
    return total


def logarithm(i: int) -> tuple[float, float]:
    reciprocal = 512 / (257 + i)
    return reciprocal, float(2 * Decimal(reciprocal).ln()) or 2.0**-1000


def direction(i: int) -> tuple[float, float]:
    angle = PI * (2 * i + 1) / 256
    return float(sine(angle)), float(sine(angle + PI / 2))


def power(i: int) -> float:
    (bits,) = struct.unpack("Q", struct.pack("d", float(2 ** (Decimal(i) / 512))))
    return float(struct.unpack("d", struct.pack("Q", bits - (i << 43)))[0])


def print_table(values: list[float]) -> None:
    print("    {")
    for start in range(0, len(values), 4):
        print("    " + " ".join(f"{value.hex()}," for value in values[start : start + 4]))
    print("    },")


def main() -> None:
    getcontext().prec = 50
    print(HEAD)
    print_table([value for i in range(256) for value in logarithm(i)])
    print_table([value for i in range(256) for value in direction(i)])
    print_table([power(i) for i in range(512)])
    print(TAIL)


if __name__ == "__main__":
    main()
