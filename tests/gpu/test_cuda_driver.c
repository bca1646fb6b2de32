/* What the CUDA backend takes on trust from the driver, and test_mock_cuda.c cannot check. */
#include "backend/vendor.h"
#include "support.h"
#include "user_kernels.h"

#include <dlfcn.h>

static void *driver_function(const char *name)
{
    void *function = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name);
    assert_non_null(function);
    return function;
}

static void *current_context(void)
{
    void *context = NULL;
    assert_int_equal(((int (*)(void **))driver_function("cuCtxGetCurrent"))(&context), 0);
    return context;
}

static bool has_context(int device)
{
    int (*get_state)(int, unsigned *, int *) = driver_function("cuDevicePrimaryCtxGetState");
    unsigned flags = 0;
    int is_active = 0;
    assert_int_equal(get_state(device, &flags, &is_active), 0);
    return is_active;
}

static int last_gpu(void)
{
    int count = 0;
    assert_ok(gt_device_count(&count));
    return count - 1;
}

static void halve_seven(int device)
{
    void *memory = NULL;
    float half = 0;
    assert_ok(gt_allocate(device, sizeof half, &memory));
    assert_ok(gt_write(device, memory, &(int32_t){7}, sizeof half, NULL));
    assert_ok(halve(device, memory, memory, 1, NULL));
    assert_ok(gt_read(device, &half, memory, sizeof half, NULL));
    assert_ok(gt_free(device, memory));
    assert_true(half == 3.5F);
}

/* The first three rely on coming before any other use of GPU 0. */
static void describing_a_gpu_makes_no_context(void **state)
{
    (void)state;
    gt_device_info info;
    assert_ok(gt_device_query(0, &info));
    assert_true(info.name[0] != '\0');
    assert_false(has_context(0));
}

static void using_another_gpu_makes_no_context_on_the_first(void **state)
{
    (void)state;
    if (last_gpu() == 0) {
        skip();
    }
    halve_seven(last_gpu());
    assert_false(has_context(0));
    assert_null(current_context());
}

/* With one GPU the library never switches, so this does it by hand. */
static void the_runtime_works_in_a_pushed_context_even_after_a_reset(void **state)
{
    (void)state;
    assert_null(current_context());
    for (int pass = 0; pass < 2; ++pass) {
        void *before = current_context();
        assert_ok(gt_vendor_switch(0));
        halve_seven(0);
        assert_ok(gt_vendor_switch_back(0, 0));
        assert_ptr_equal(current_context(), before);
        assert_true(has_context(0));
        assert_int_equal(cudaDeviceReset(), cudaSuccess);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describing_a_gpu_makes_no_context),
        cmocka_unit_test(using_another_gpu_makes_no_context_on_the_first),
        cmocka_unit_test(the_runtime_works_in_a_pushed_context_even_after_a_reset),
    };
    return RUN_TESTS(tests, argc, argv);
}
