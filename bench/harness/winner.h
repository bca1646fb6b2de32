/* The checks that only a winner gets: many calls, and a sanitizer if the user asks for one. */
#ifndef GT_HARNESS_WINNER_H
#define GT_HARNESS_WINNER_H

#include "harness/measure.h"
#include "harness/race.h"

/* What a case would choose if it were the only one. */
gt_point gt_winner_of(const gt_case *measured);

/* Gives an entrant the outcome of a verdict, unless it has failed already. */
void gt_entrant_judge(gt_arena *arena, gt_entrant *entrant, const gt_verdict *verdict);

/* Checks an entrant that has neither failed nor been checked so before. */
bool gt_check_as_winner(const gt_measurement *job, gt_arena *arena, gt_entrant *entrant,
                        gt_error *error);

/* After a winner has failed, those next in line may well share its fault. This checks them, fastest
 * first, until enough for a final have passed. */
bool gt_check_runners_up(const gt_measurement *job, gt_arena *arena, gt_race *race,
                         gt_error *error);

#endif
