/* A T1 file's parameters, conditions and default. */
#include "formats/t1/t1.h"

#include "core/record.h"
#include "formats/timings.h"

#include <math.h>
#include <string.h>

#define MAX_CONDITIONS 256
#define MAX_STEPS_TO_DEFAULT 20000000
#define COST_OF_CHANGE ((size_t)1 << 20) /* more than any number of steps along the lists */

typedef struct condition {
    const gt_python *tree;
    uint64_t uses;
} condition;

/* The search for the valid point that is nearest to the stated default. */
typedef struct repair {
    gt_python_scope scope;
    const char *names[GT_MAX_PARAMETERS];
    size_t stated[GT_MAX_PARAMETERS];
    size_t count;
    condition conditions[MAX_CONDITIONS];
    size_t condition_count;
    json_t *best;
    size_t best_cost;
    size_t steps;
} repair;

/* Each once, and all strings, all reals or all integers. A new reference, or NULL. */
static json_t *tidy_values(json_t *given)
{
    json_auto_t *values = json_array();
    json_auto_t *list = json_is_array(given) ? json_incref(given) : json_pack("[O]", given);
    bool reals = false;
    size_t strings = 0;
    const size_t count = json_array_size(list);
    for (size_t i = 0; i < count; i++) {
        reals |= json_is_real(json_array_get(list, i));
        strings += json_is_string(json_array_get(list, i));
    }
    if (count == 0 || strings % count) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        json_t *value = json_array_get(list, i);
        size_t earlier = 0;
        while (!gt_python_equal(json_array_get(list, earlier), value)) {
            earlier++;
        }
        if (earlier == i) {
            json_array_append_new(values,
                                  reals ? json_real(json_number_value(value) + json_is_true(value))
                                  : json_is_boolean(value) ? json_integer(json_is_true(value))
                                                           : json_incref(value));
        }
    }
    return json_incref(values);
}

static size_t nearest_listed(const json_t *values, const json_t *wanted)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        const double away = gt_python_equal(value, wanted) ? -1
                            : json_is_number(wanted)
                                ? fabs(json_number_value(value) - json_number_value(wanted))
                                : INFINITY;
        nearest = away < least ? i : nearest;
        least = fmin(least, away);
    }
    return nearest;
}

static json_t *stated_default(gt_t1 *t1, const json_t *parameter)
{
    json_t *stated = json_object_get(parameter, "Default");
    json_auto_t *parsed =
        json_is_string(stated) && strcmp(gt_text_at(parameter, "Type"), "string") != 0
            ? gt_t1_value(t1, json_string_value(stated))
            : NULL;
    stated = parsed ? parsed : stated;
    return json_incref(json_is_array(stated) ? json_array_get(stated, 0) : stated);
}

static bool read_parameter(gt_t1 *t1, json_t *parameter, repair *to)
{
    static const char *const keys[] = {"Name", "Type", "Values", "Default", NULL};
    const char *name = NULL;
    if (!gt_json_string(t1->json, parameter, "Name", &name)) {
        return false;
    }
    if (!gt_is_name(name) || json_object_get(t1->scope.parameters, name)) {
        return GT_JSON_FAIL(t1->json, parameter, "Name",
                            "expected a C identifier that no other parameter has");
    }
    gt_t1_note_others(t1, parameter, keys);
    json_auto_t *given = gt_t1_value(t1, gt_t1_text(t1, parameter, "Values"));
    json_auto_t *values = tidy_values(given);
    if (!values) {
        return GT_JSON_FAIL(
            t1->json, parameter, "Values", "cannot translate the values of %s: %s", name,
            given ? "there are none, or they are of several types" : t1->scope.error->message);
    }
    json_auto_t *stated = stated_default(t1, parameter);
    const size_t position = nearest_listed(values, stated);
    const json_t *chosen = json_array_get(values, position);
    if (!gt_python_equal(chosen, stated) && (stated || json_array_size(values) > 1)) {
        gt_t1_note(t1, parameter, "Default", "%s has no default among its values, so it is %s",
                   name, gt_word_of(t1->arena, chosen));
    }
    json_object_set(t1->scope.parameters, name, values);
    to->names[to->count] = name;
    to->stated[to->count++] = position;
    return true;
}

static void read_condition(gt_t1 *t1, const json_t *object, json_t *constraints, repair *to)
{
    const char *python =
        json_is_string(object) ? json_string_value(object) : gt_t1_text(t1, object, "Expression");
    json_t *translated = gt_t1_expression(t1, python, true);
    if (!translated) {
        gt_t1_note(t1, object, "Expression",
                   "not translated, so rewrite this constraint yourself: \"%.200s\": %s",
                   python ? python : "", t1->scope.error->message);
        /* It is no expression, so the manifest is refused until someone has dealt with it. */
        json_array_append_new(
            constraints,
            gt_json_text(gt_arena_printf(t1->arena, "UNTRANSLATED: %s", python ? python : "")));
        return;
    }
    const gt_python *tree = gt_python_parse(t1->arena, python, t1->scope.error);
    json_array_append_new(constraints, translated);
    to->conditions[to->condition_count++] = (condition){tree, gt_python_uses(&t1->scope, tree)};
}

/* Of the conditions that the parameters up to this one decide, and no fewer. */
static bool meets_conditions(repair *self, size_t parameter)
{
    bool met = true;
    for (size_t i = 0; met && i < self->condition_count; i++) {
        if ((self->conditions[i].uses | 1) >> parameter == 1) {
            self->scope.steps = 0;
            json_auto_t *value = gt_python_value(&self->scope, self->conditions[i].tree);
            self->steps += self->scope.steps;
            met = gt_python_truth(value);
        }
    }
    return met;
}

/* The fewest parameters change, and then by the fewest places. */
static void find_nearest(repair *self, size_t parameter, size_t cost)
{
    if (parameter == self->count) {
        json_decref(self->best);
        self->best = json_copy(self->scope.names);
        self->best_cost = cost;
        return;
    }
    const json_t *values = json_object_get(self->scope.parameters, self->names[parameter]);
    for (size_t turn = 0; turn < 2 * json_array_size(values); turn++) {
        const size_t places = (turn + 1) / 2;
        const size_t more = places ? COST_OF_CHANGE + places : 0;
        json_t *value = json_array_get(values, turn % 2 ? self->stated[parameter] - places
                                                        : self->stated[parameter] + places);
        if (cost + more >= self->best_cost || ++self->steps > MAX_STEPS_TO_DEFAULT) {
            return;
        }
        if (value && json_object_set(self->scope.names, self->names[parameter], value) == 0 &&
            meets_conditions(self, parameter)) {
            find_nearest(self, parameter + 1, cost + more);
        }
    }
}

static bool settle_default(gt_t1 *t1, const json_t *space, repair *self, json_t *parameters)
{
    json_auto_t *names = json_copy(t1->scope.names);
    const char *changes = "";
    self->scope = t1->scope;
    self->scope.names = names;
    for (size_t allowed = 1; !self->best && allowed <= self->count + 1; allowed++) {
        self->best_cost = allowed * COST_OF_CHANGE;
        find_nearest(self, 0, 0);
    }
    json_auto_t *best = self->best;
    for (size_t i = 0; best && i < self->count; i++) {
        const char *name = self->names[i];
        json_t *values = json_object_get(t1->scope.parameters, name);
        json_t *value = json_object_get(best, name);
        if (value != json_array_get(values, self->stated[i])) {
            changes =
                gt_arena_printf(t1->arena, "%s %s=%s", changes, name, gt_word_of(t1->arena, value));
        }
        json_object_set(t1->defaults, name, value);
        json_object_set_new(parameters, name,
                            json_pack("{sO sO ss ss*}", "values", values, "default", value, "macro",
                                      name, "kind", json_is_string(value) ? "text" : NULL));
    }
    if (*changes) {
        gt_t1_note(t1, space, "Conditions",
                   "the default breaks them, so the nearest valid one replaces it:%s", changes);
    }
    return best ||
           GT_JSON_FAIL(t1->json, space, "Conditions", "found no configuration that meets them");
}

bool gt_t1_space(gt_t1 *t1)
{
    static const char *const keys[] = {"TuningParameters", "Conditions", NULL};
    json_t *space = gt_json_member(t1->json, t1->json->root, "ConfigurationSpace", JSON_OBJECT);
    const json_t *listed = space ? gt_json_member(t1->json, space, keys[0], JSON_ARRAY) : NULL;
    const json_t *conditions = json_object_get(space, keys[1]);
    repair *state = GT_NEW(t1->arena, repair, 1);
    if (!listed || (conditions && !json_is_null(conditions) &&
                    !gt_json_member(t1->json, space, keys[1], JSON_ARRAY))) {
        return false;
    }
    if (json_array_size(listed) == 0 || json_array_size(listed) > GT_MAX_PARAMETERS ||
        json_array_size(conditions) > MAX_CONDITIONS) {
        return GT_JSON_FAIL(t1->json, space, NULL,
                            "expected 1 to %d parameters, and at most %d conditions",
                            GT_MAX_PARAMETERS, MAX_CONDITIONS);
    }
    gt_t1_note_others(t1, space, keys);
    for (size_t i = 0; i < json_array_size(listed); i++) {
        if (!read_parameter(t1, json_array_get(listed, i), state)) {
            return false;
        }
    }
    json_t *parameters = json_object();
    json_t *constraints = json_array();
    json_object_set_new(t1->manifest, "parameters", parameters);
    json_object_set_new(t1->manifest, "constraints", constraints);
    for (size_t i = 0; i < json_array_size(conditions); i++) {
        read_condition(t1, json_array_get(conditions, i), constraints, state);
    }
    return settle_default(t1, space, state, parameters);
}
