#include "runners/manifest/program.h"
#include "runners/manifest/glue.h"
#include "runners/manifest/preamble.h"

#include <inttypes.h>
#include <string.h>

gt_unit gt_unit_of(const gt_manifest *manifest, size_t variant, gt_role role, const gt_point *point)
{
    const gt_record *head = &manifest->description.head;
    gt_unit unit = {.variant = variant, .role = role};
    for (size_t i = 0; i < head->parameter_count; ++i) {
        unit.point.values[i] = head->parameters[i].at_launch ? 0 : point->values[i];
    }
    return unit;
}

static const char *number(gt_arena *arena, int64_t value)
{
    return gt_arena_printf(arena, value < 0 ? "(%" PRId64 ")" : "%" PRId64, value);
}

static const char *define(gt_arena *arena, const char *name, const char *value)
{
    return gt_arena_printf(arena, "#define %s %s\n", name, value);
}

/* Not -D options, since those would also rewrite the headers that the compiler reads first. */
static const char *macros_of(gt_arena *arena, const gt_manifest *manifest, gt_language language,
                             const gt_unit *unit)
{
    const gt_record *record = &manifest->description.head;
    const gt_variant *variant = &manifest->variants[unit->variant];
    gt_paths lines = {0};
    for (size_t i = 0; i < manifest->setting_count; ++i) {
        const char *name = manifest->setting_names[i];
        GT_APPEND(arena, lines.items, lines.count,
                  variant->types[i]
                      ? gt_arena_printf(arena, "typedef %s %s;\n",
                                        gt_spell_type(variant->types[i], language), name)
                      : define(arena, name, number(arena, variant->values[i])));
    }
    for (size_t i = 0; i < record->parameter_count; ++i) {
        const gt_parameter *parameter = &record->parameters[i];
        const int64_t value = unit->point.values[i];
        for (size_t word = 0; !parameter->literals && word < parameter->word_count; ++word) {
            const char *name =
                gt_macro_name(arena, record->kernel, parameter->name, parameter->words[word]);
            GT_APPEND(arena, lines.items, lines.count,
                      define(arena, name, number(arena, (int64_t)word)));
        }
        if (manifest->tunables[i].macro) {
            GT_APPEND(
                arena, lines.items, lines.count,
                define(arena, manifest->tunables[i].macro,
                       parameter->literals ? parameter->literals[value] : number(arena, value)));
        }
    }
    return gt_join(arena, lines, "");
}

/* A flag without a place for the value is given unless the value is 0. */
static gt_paths flag_of(gt_arena *arena, const char *flag, const gt_parameter *parameter,
                        int64_t value)
{
    const char *place = strstr(flag, "{}");
    if (!place) {
        return gt_split(arena, value ? flag : "", " ");
    }
    const char *text =
        parameter->word_count ? parameter->words[value] : gt_arena_printf(arena, "%" PRId64, value);
    return gt_split(
        arena, gt_arena_printf(arena, "%.*s%s%s", (int)(place - flag), flag, text, place + 2), " ");
}

static gt_paths flags_of(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                         const gt_unit *unit)
{
    const gt_record *head = &manifest->description.head;
    gt_paths flags = gt_split(arena,
                              gt_arena_printf(arena, "-DGRIDTUNE=1 -D%s=1",
                                              gt_macro_name(arena, head->kernel, "config_h", NULL)),
                              " ");
    gt_paths_extend(arena, &flags, manifest->flags[kind]);
    for (size_t i = 0; i < head->parameter_count; ++i) {
        const char *flag = manifest->tunables[i].flags[kind];
        gt_paths_extend(
            arena, &flags,
            flag_of(arena, flag ? flag : "", &head->parameters[i], unit->point.values[i]));
    }
    return flags;
}

gt_program gt_program_of(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                         const gt_unit *unit)
{
    const gt_entry *entry = gt_entry_for(manifest, unit->role);
    const gt_source *source = gt_includes_find(&manifest->includes[kind],
                                               gt_full_path(arena, NULL, entry->sources[kind]));
    const gt_language language =
        kind == GT_FOR_HOST && !gt_is_cxx_file(entry->sources[kind]) ? GT_IN_C : (gt_language)kind;
    char *name = gt_arena_copy(arena, basename(source->path));
    for (char *odd = strpbrk(name, "\"\\\n"); odd; odd = strpbrk(odd, "\"\\\n")) {
        *odd = '_';
    }
    gt_program program = {source,
                          name,
                          .macros = macros_of(arena, manifest, language, unit),
                          .glue = gt_glue_for(arena, manifest, language, unit),
                          .is_library = kind == GT_FOR_HOST || entry->is_function,
                          .has_vendor_library = manifest->includes[kind].has_vendor_library,
                          .include_dirs = manifest->include_dirs,
                          .flags = flags_of(arena, manifest, kind, unit)};
    GT_APPEND(arena, program.symbols.items, program.symbols.count, entry->name);
    for (size_t i = manifest->passed_count; i < manifest->argument_count; ++i) {
        GT_APPEND(arena, program.symbols.items, program.symbols.count,
                  gt_arena_printf(arena, "&%s", manifest->arguments[i].name));
    }
    return program;
}

const char *gt_program_text(gt_arena *arena, const gt_program *program, const char *stop)
{
    const char *text = program->source->text.bytes;
    size_t line = 1;
    for (size_t i = 0; i < program->preamble; ++i) {
        line += text[i] == '\n';
    }
    return gt_arena_printf(arena, "%s%.*s%s\n%s#line %zu \"%s\"\n%s\n\n%s",
                           stop ? "" : gt_arena_printf(arena, "#line 1 \"%s\"\n", program->name),
                           (int)program->preamble, text, stop ? stop : "", program->macros, line,
                           program->name, text + program->preamble, program->glue);
}
