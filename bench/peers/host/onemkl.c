#include "onemkl.h"

#if __has_include(<mkl_vsl.h>)

#include <mkl_service.h>
#include <mkl_vsl.h>

/* oneMKL keeps its vector kernels for Intel's processors, and runs generic ones that are four times
 * slower on others. These take the place of its own two functions that ask. */
typedef int question(void);

__attribute__((visibility("default"))) int mkl_serv_intel_cpu_true(void)
{
    return 1;
}

__attribute__((visibility("default"))) question *mkl_serv_get_cpu_true(void)
{
    return mkl_serv_intel_cpu_true;
}

void onemkl_start(gt_vector_level level)
{
    (void)mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
    REQUIRE(!mkl_enable_instructions(level == GT_AVX512 ? MKL_ENABLE_AVX512 : MKL_ENABLE_AVX2));
}

static const MKL_INT engines[GT_ENGINE_COUNT] = {[GT_MRG32K3A] = VSL_BRNG_MRG32K3A,
                                                 [GT_MT19937] = VSL_BRNG_MT19937,
                                                 [GT_PHILOX4_32_10] = VSL_BRNG_PHILOX4X32X10};

bool onemkl_has(gt_engine engine)
{
    return engines[engine] != 0;
}

void onemkl_create(subject *timed, uint32_t seed)
{
    REQUIRE(vslNewStream(&timed->generator, engines[timed->engine], seed));
    onemkl_call(timed);
}

void onemkl_destroy(subject *timed)
{
    REQUIRE(vslDeleteStream(&timed->generator));
}

static void call_normal(const subject *timed, MKL_INT method)
{
    REQUIRE(vsRngGaussian(method, timed->generator, (MKL_INT)(timed->bytes / sizeof(float)),
                          (float *)timed->bench->buffer, 0, 1));
}

void onemkl_call(const subject *timed)
{
    const MKL_INT words = (MKL_INT)(timed->bytes / sizeof(uint32_t));
    void *out = timed->bench->buffer;
    switch (timed->output) {
    case GT_UNIFORM_F32:
        REQUIRE(vsRngUniform(VSL_RNG_METHOD_UNIFORM_STD, timed->generator, words, out, 0, 1));
        break;
    case GT_UNIFORM_F64:
        REQUIRE(vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, timed->generator, words / 2, out, 0, 1));
        break;
    case GT_NORMAL_F32:
        call_normal(timed, VSL_RNG_METHOD_GAUSSIAN_ICDF);
        break;
    default:
        REQUIRE(viRngUniformBits(VSL_RNG_METHOD_UNIFORMBITS_STD, timed->generator, words, out));
    }
}

void onemkl_call_box_muller(const subject *timed)
{
    call_normal(timed, VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2);
}

#endif
