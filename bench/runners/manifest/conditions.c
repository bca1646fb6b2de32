/* A sweep tests a candidate at one size, on one model and with its own flags. A header hands it out
 * more widely, so whatever could differ there becomes a condition. */
#include "runners/manifest/manifest.h"

#include <inttypes.h>

typedef struct lister {
    gt_arena *arena;
    gt_record *head;
    const gt_variant *variant;
    const char *names[GT_VARIABLE_COUNT];
    size_t table_sizes[GT_VARIABLE_COUNT];
} lister;

static void add(const lister *self, const char *postfix)
{
    GT_APPEND(self->arena, self->head->conditions, self->head->condition_count,
              (gt_condition){self->variant->name, postfix});
}

/* An expression that was left out is 1. */
static const char *postfix_of(const lister *self, const gt_expression *expression)
{
    return expression->root
               ? gt_expression_postfix(self->arena, expression, self->names, self->table_sizes)
               : "1";
}

/* Whether an expression that has these variables can tell candidates apart otherwise than it did in
 * the sweep. The other limits of a device are the same throughout its architecture. */
static bool can_differ(uint64_t uses)
{
    return gt_parameters_in(&(gt_expression){.uses = uses}) &&
           (uses >> GT_SIZE_VARIABLES || uses >> GT_VARIABLE_COMPUTE_UNITS & 1);
}

static void add_launch_limits(const lister *self, const gt_entry *kernel)
{
    const gt_expression *block = kernel->block;
    if (can_differ(block[0].uses | block[1].uses | block[2].uses)) {
        add(self, gt_arena_printf(self->arena, "is_gpu 0 == %s %s * %s * max_block_size <= ||",
                                  postfix_of(self, &block[0]), postfix_of(self, &block[1]),
                                  postfix_of(self, &block[2])));
    }
    if (can_differ(kernel->shared_bytes.uses)) {
        add(self, gt_arena_printf(self->arena, "is_gpu 0 == %s max_shared_bytes <= ||",
                                  postfix_of(self, &kernel->shared_bytes)));
    }
}

static void add_flags(const lister *self, const gt_tunable *tunables)
{
    for (size_t i = 0; i < self->head->parameter_count; ++i) {
        for (gt_target_kind kind = 0; kind < GT_TARGET_KINDS; ++kind) {
            if (tunables[i].flags[kind]) {
                add(self, gt_arena_printf(self->arena, "@%s 0 == %s %" PRId64 " == || @flags ||",
                                          gt_target_names[kind], self->names[i],
                                          self->variant->baseline.values[i]));
            }
        }
    }
}

void gt_list_conditions(gt_arena *arena, gt_manifest *manifest)
{
    gt_record *head = &manifest->description.head;
    lister self = {.arena = arena, .head = head};
    for (size_t i = 0; i < head->parameter_count; ++i) {
        self.names[i] = head->parameters[i].name;
        self.table_sizes[i] = head->parameters[i].word_count;
    }
    for (size_t i = GT_VARIABLE_IS_GPU; i < GT_VARIANT_VARIABLES; ++i) {
        self.names[i] = gt_device_variable_names[i - GT_VARIABLE_IS_GPU];
    }
    for (size_t i = 0; i < head->size_names.count; ++i) {
        self.names[GT_SIZE_VARIABLES + i] = head->size_names.items[i];
    }
    for (size_t v = 0; v < manifest->variant_count; ++v) {
        self.variant = &manifest->variants[v];
        for (size_t i = 0; i < manifest->setting_count; ++i) {
            self.names[GT_VARIANT_VARIABLES + i] =
                gt_arena_printf(arena, "%" PRId64, self.variant->values[i]);
        }
        for (size_t i = 0; i < manifest->constraint_count; ++i) {
            if (can_differ(manifest->constraints[i].uses)) {
                add(&self, postfix_of(&self, &manifest->constraints[i]));
            }
        }
        add_launch_limits(&self, &manifest->kernel);
        add_flags(&self, manifest->tunables);
    }
}
