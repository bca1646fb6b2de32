#include "runners/manifest/rtc_headers.h"

/* hiprtc declares some of these types itself, and not as the host does, so the names are macros. */
#define EXACT(bits, type)                             \
    "typedef signed " type " gt_int" #bits "_t;\n"    \
    "typedef unsigned " type " gt_uint" #bits "_t;\n" \
    "#define int" #bits "_t gt_int" #bits "_t\n#define uint" #bits "_t gt_uint" #bits "_t\n"

#define IN_STD                                                                            \
    "namespace std { using ::size_t; using ::int8_t; using ::int16_t; using ::int32_t;\n" \
    "using ::int64_t; using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t; }\n"

/* clang-format off */
static const char integers[] =
    "#ifndef GT_RTC_INTEGERS\n#define GT_RTC_INTEGERS\n"
    "#ifdef " GT_RTC_HAS_LIBCUDACXX "\n#include <cuda/std/climits>\n#include <cuda/std/cstdint>\n"
    IN_STD "#else\n"
    EXACT(8, "char") EXACT(16, "short") EXACT(32, "int") EXACT(64, "long")
    "#define intptr_t gt_int64_t\n#define uintptr_t gt_uint64_t\n"
    IN_STD
    "#define INT64_C(x) x##L\n#define UINT64_C(x) x##UL\n"
    "#define INT32_C(x) x\n#define UINT32_C(x) x##U\n"
    "#define INT8_MAX 127\n#define INT8_MIN (-128)\n#define UINT8_MAX 255\n"
    "#define INT16_MAX 32767\n#define INT16_MIN (-32768)\n#define UINT16_MAX 65535\n"
    "#define INT32_MAX 0x7fffffff\n#define INT32_MIN (-INT32_MAX - 1)\n"
    "#define INT64_MAX 0x7fffffffffffffffL\n#define INT64_MIN (-INT64_MAX - 1)\n"
    "#define UINT32_MAX 0xffffffffU\n#define UINT64_MAX 0xffffffffffffffffUL\n"
    "#define SIZE_MAX UINT64_MAX\n"
    "#ifndef INT_MAX\n#define CHAR_BIT 8\n#define INT_MAX INT32_MAX\n#define INT_MIN INT32_MIN\n"
    "#define UINT_MAX UINT32_MAX\n#endif\n#endif\n#endif\n";

static const char reals[] =
    "#ifdef " GT_RTC_HAS_LIBCUDACXX "\n#include <cuda/std/cfloat>\n#endif\n"
    "#ifndef FLT_MAX\n"
    "#define FLT_MAX 0x1.fffffep127f\n#define FLT_MIN 0x1p-126f\n#define FLT_EPSILON 0x1p-23f\n"
    "#define DBL_MAX 0x1.fffffffffffffp1023\n#define DBL_MIN 0x1p-1022\n#define DBL_EPSILON 0x1p-52\n"
    "#endif\n#ifndef INFINITY\n"
    "#define INFINITY __int_as_float(0x7f800000)\n#define NAN __int_as_float(0x7fc00000)\n#endif\n";

static const char built_in[] = "#ifndef NULL\n#define NULL nullptr\n#endif\n";

/* hiprtc 5 has the halves built in, and its header would define them again. */
static const char halves[] = "#if HIP_VERSION_MAJOR >= 6\n#include_next <hip/hip_fp16.h>\n#endif\n";

static const char *const names[] = {
    "stdint.h", "cstdint", "limits.h", "climits", "float.h", "cfloat", "math.h", "cmath",
    "stddef.h", "cstddef", "stdbool.h", "string.h", "assert.h", "cassert", "stdio.h", "cstdio",
    "cuda_runtime.h", "hip/hip_runtime.h", "hip/hip_fp16.h"};
static const char *const texts[] = {
    integers, integers, integers, integers, reals, reals, reals, reals,
    built_in, built_in, built_in, built_in, built_in, built_in, built_in, built_in,
    built_in, built_in, halves};
/* clang-format on */

const gt_stand_ins gt_rtc_headers = {sizeof names / sizeof *names, names, texts};
