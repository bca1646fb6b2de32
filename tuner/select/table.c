#include "select/table.h"

#include <string.h>

bool gt_is_main_rung(const gt_decision *decision)
{
    return strcmp(decision->measured->rung, decision->measured->size_class) == 0;
}

json_t *gt_row_json(const gt_target *target, const gt_record *model, const gt_decision *decision)
{
    const gt_record *head = &target->kernel->head;
    const gt_case *measured = decision->measured;
    return json_pack("{ss ss? so? ss ss ss sI so so so sb}", "arch", target->group.records->arch,
                     "model", model ? model->model : NULL, "compute_units",
                     model ? json_integer(model->compute_units) : NULL, "variant",
                     measured->variant, "size_class", measured->size_class, "rung", measured->rung,
                     "size", (json_int_t)measured->size, "range", gt_range_json(measured->range),
                     "config", gt_point_json(head, &decision->choice.point), "default",
                     gt_point_json(head, &decision->baseline), "tuned", gt_is_tuned(decision));
}

static json_t *kernel_json(const gt_description *kernel)
{
    static const char *const layouts[] = {[GT_LAYOUT_SELECTOR] = "selector",
                                          [GT_LAYOUT_MACROS] = "macros",
                                          [GT_LAYOUT_ROCRAND] = "rocrand"};
    const gt_record *head = &kernel->head;
    json_t *defaults = json_object();
    json_t *sizes = json_array();
    for (size_t i = 0; i < kernel->variant_count; i++) {
        json_object_set_new(defaults, kernel->variants[i].name,
                            gt_point_json(head, &kernel->variants[i].baseline));
    }
    for (size_t i = 0; i < kernel->class_count; i++) {
        json_array_append_new(sizes, json_string(kernel->classes[i].name));
    }
    json_t *described = json_pack(
        "{ss ss ss so so? s[] s{so so so s[] s[]}}", "name", head->kernel, "origin", head->origin,
        "layout", layouts[kernel->layout], "parameters", gt_parameters_json(head), "default",
        kernel->layout == GT_LAYOUT_MACROS ? NULL
                                           : gt_point_json(head, &kernel->variants->baseline),
        "architectures", "table", "parameters", gt_parameters_json(head), "defaults", defaults,
        "sizes", sizes, "rows", "all_rows");
    gt_add_conditions_json(head, json_object_get(described, "table"));
    return described;
}

/* In the order of their names, so that the header does not depend on which was swept last. */
static void add_model_rows(const gt_target *target, json_t *rows)
{
    const gt_record *records = target->group.records;
    const gt_record *previous = NULL;
    for (size_t done = 0; done < target->group.count; done++) {
        const gt_record *next = NULL;
        for (const gt_record *record = records; record < records + target->group.count; record++) {
            if ((!previous || gt_device_compare(record, previous) > 0) &&
                (!next || gt_device_compare(record, next) < 0)) {
                next = record;
            }
        }
        const gt_decisions own = next ? target->by_model[next - records] : (gt_decisions){0};
        for (size_t i = 0; i < own.count; i++) {
            if (own.items[i].differs) {
                json_array_append_new(rows, gt_row_json(target, next, &own.items[i]));
            }
        }
        previous = next;
    }
}

static json_t *limits_json(const gt_record *record)
{
    return json_pack("{sI sI sI sI}", "compute_units", (json_int_t)record->compute_units,
                     "max_block_size", (json_int_t)record->max_block_size, "max_threads_per_cu",
                     (json_int_t)record->max_threads_per_cu, "max_shared_bytes",
                     (json_int_t)record->max_shared_bytes);
}

static void add_target(json_t *kernel, const gt_target *target)
{
    const json_t *table = json_object_get(kernel, "table");
    const gt_record *newest = target->group.records;
    json_t *models = json_array();
    json_t *imported = json_array();
    json_t *cases = json_array();
    json_t *limits = json_array();
    for (size_t i = 0; i < target->group.count; i++) {
        json_array_append_new(limits, limits_json(&target->group.records[i]));
        json_array_append_new(models, json_string(target->group.records[i].model));
        if (target->group.records[i].imported) {
            json_array_append_new(imported, json_string(target->group.records[i].model));
        }
    }
    for (size_t i = 0; i < target->shared.count; i++) {
        const gt_decision *decision = &target->shared.items[i];
        json_auto_t *row = gt_row_json(target, NULL, decision);
        json_array_append(json_object_get(table, "all_rows"), row);
        if (gt_is_main_rung(decision)) {
            json_array_append(cases, row);
        }
        if (gt_is_main_rung(decision) && gt_is_tuned(decision)) {
            json_array_append(json_object_get(table, "rows"), row);
        }
    }
    add_model_rows(target, json_object_get(table, "all_rows"));
    json_array_append_new(json_object_get(kernel, "architectures"),
                          json_pack("{ss so so ss so so so}", "name", newest->arch, "limits",
                                    limits, "imported", imported, "date", newest->date, "models",
                                    models, "parameters", gt_parameters_json(newest), "cases",
                                    cases));
}

json_t *gt_kernels_json(const gt_selection *selection)
{
    const gt_descriptions described = selection->loaded.kernels;
    json_t *kernels = json_object();
    for (size_t i = 0; i < described.count; i++) {
        json_object_set_new(kernels, described.items[i]->head.kernel,
                            kernel_json(described.items[i]));
    }
    for (size_t i = 0; i < selection->target_count; i++) {
        const gt_target *target = &selection->targets[i];
        add_target(json_object_get(kernels, target->kernel->head.kernel), target);
    }
    return kernels;
}
