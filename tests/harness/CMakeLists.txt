gt_add_test(test_race SOURCES test_race.c LIBRARIES gridtune_harness)
gt_add_test(test_faults SOURCES test_faults.c planted.c LIBRARIES gridtune_harness)
gt_add_test(test_checksum SOURCES test_checksum.c LIBRARIES gridtune_harness)
gt_add_test(test_search SOURCES test_search.c LIBRARIES gridtune_replaying)
