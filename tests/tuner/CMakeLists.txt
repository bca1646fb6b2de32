gt_add_test(test_common SOURCES test_common.c LIBRARIES gridtune_core)
gt_add_test(test_record SOURCES test_record.c LIBRARIES gridtune_core)
gt_add_test(test_statistics SOURCES test_statistics.c LIBRARIES gridtune_core)
gt_add_test(test_choice SOURCES test_choice.c LIBRARIES gridtune_core)
gt_add_test(test_fuzz SOURCES test_fuzz.c fuzz_readers.c LIBRARIES gridtune_select)

# For libFuzzer, with Clang and -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link. See docs/reference/development.md.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz_readers.c)
target_link_libraries(fuzz_readers PRIVATE gridtune_select)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
