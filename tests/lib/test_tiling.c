/* How a counter-based generator's GPU kernel shares its work among blocks. */
#include "random/loops/tiling.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { BLOCKS = 7, MOST_TEAMS = BLOCKS * GT_MAX_BLOCK_SIZE / GT_TEAM };

static uint32_t number_of(uint32_t block_size, uint32_t block, uint32_t thread)
{
    return gt_team_number((gt_place){
        .block = block, .thread = thread, .block_size = block_size, .grid_size = BLOCKS});
}

static void each_number_belongs_to_one_whole_team(void **state)
{
    (void)state;
    for (uint32_t size = 64; size <= GT_MAX_BLOCK_SIZE; size += 64) {
        bool taken[MOST_TEAMS] = {false};
        for (uint32_t first = 0; first < BLOCKS * size; first += GT_TEAM) {
            const uint32_t number = number_of(size, first / size, first % size);
            assert_in_range(number, 0, BLOCKS * size / GT_TEAM - 1);
            assert_int_equal(number_of(size, first / size, first % size + GT_TEAM - 1), number);
            assert_false(taken[number]);
            taken[number] = true;
        }
    }
}

static void a_partial_round_gives_no_block_over_four_teams_more_than_another(void **state)
{
    (void)state;
    for (uint32_t size = 64; size <= GT_MAX_BLOCK_SIZE; size += 64) {
        for (uint32_t with_work = 1; with_work < BLOCKS * size / GT_TEAM; ++with_work) {
            uint32_t least = UINT32_MAX;
            uint32_t most = 0;
            for (uint32_t block = 0; block < BLOCKS; ++block) {
                uint32_t busy = 0;
                for (uint32_t thread = 0; thread < size; thread += GT_TEAM) {
                    busy += number_of(size, block, thread) < with_work;
                }
                least = gt_min_u32(least, busy);
                most = gt_max_u32(most, busy);
            }
            assert_in_range(most - least, 0, 4);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_number_belongs_to_one_whole_team),
        cmocka_unit_test(a_partial_round_gives_no_block_over_four_teams_more_than_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
