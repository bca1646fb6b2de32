#include "runners/manifest/program.h"

#include <inttypes.h>
#include <string.h>

#define APPEND(text, format, ...) ((text) = gt_arena_printf(arena, "%s" format, text, __VA_ARGS__))

/* A GPU launch copies bytes without looking at the kernel's parameters, so the compiler is asked to
 * compare them with the manifest's. A pointer is 0, an integer its size, a real the negative. */
static const char signature_check[] =
    "namespace gridtune_check {\n"
    "template <class gt_a> struct gt_kind { enum { gt_is = sizeof(gt_a) }; };\n"
    "template <class gt_a> struct gt_kind<gt_a *> { enum { gt_is = 0 }; };\n"
    "template <> struct gt_kind<float> { enum { gt_is = -4 }; };\n"
    "template <> struct gt_kind<double> { enum { gt_is = -8 }; };\n"
    "template <int...> struct gt_kinds {};\n"
    "template <class gt_f, class gt_k> struct gt_takes { enum { gt_is = 0 }; };\n"
    "template <class... gt_a>\n"
    "struct gt_takes<void (*)(gt_a...), gt_kinds<gt_kind<gt_a>::gt_is...>> { enum { gt_is = 1 }; "
    "};\n"
    "}\n";

gt_unit gt_unit_of(const gt_manifest *manifest, size_t variant, bool reference,
                   const gt_point *point)
{
    gt_unit unit = {.variant = variant, .reference = reference};
    for (size_t i = 0; i < manifest->description.head.parameter_count; ++i) {
        unit.point.values[i] = manifest->tunables[i].macro ? point->values[i] : 0;
    }
    return unit;
}

static const char *define(gt_arena *arena, const char *text, const char *name, int64_t value)
{
    return gt_arena_printf(arena, "%s#define %s %s%" PRId64 "%s\n", text, name,
                           value < 0 ? "(" : "", value, value < 0 ? ")" : "");
}

/* Not -D options, since those would also rewrite the headers that NVRTC and hiprtc read first. */
static const char *prologue(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                            const gt_unit *unit)
{
    const gt_record *record = &manifest->description.head;
    const gt_variant *variant = &manifest->variants[unit->variant];
    const char *text = define(arena, "", "GRIDTUNE", 1);
    text = define(arena, text, gt_macro_name(arena, record->kernel, "config_h", NULL), 1);
    for (size_t i = 0; i < manifest->setting_count; ++i) {
        const gt_element *type = variant->types[i];
        if (type) {
            const bool half = kind != GT_FOR_HOST && strcmp(type->name, "f16") == 0;
            APPEND(text, "typedef %s %s;\n", half ? "struct __half" : type->c_type,
                   manifest->setting_names[i]);
        } else {
            text = define(arena, text, manifest->setting_names[i], variant->values[i]);
        }
    }
    for (size_t i = 0; i < record->parameter_count; ++i) {
        const gt_parameter *parameter = &record->parameters[i];
        for (size_t word = 0; word < parameter->word_count; ++word) {
            text = define(
                arena, text,
                gt_macro_name(arena, record->kernel, parameter->name, parameter->words[word]),
                (int64_t)word);
        }
        if (manifest->tunables[i].macro) {
            text = define(arena, text, manifest->tunables[i].macro, unit->point.values[i]);
        }
    }
    return text;
}

static const char *epilogue(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                            const gt_variant *variant, const char *entry)
{
    const char *list = "";
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        const gt_element *type = gt_argument_type(&manifest->arguments[i], variant);
        const bool scalar = manifest->arguments[i].access == GT_SCALAR;
        const char *comma = i > 0 ? ", " : "";
        if (kind == GT_FOR_HOST) {
            APPEND(list, "%s*(%s *)gt_arguments[%zu]", comma, scalar ? type->c_type : "void *", i);
        } else {
            APPEND(list, "%s%d", comma,
                   scalar * (type->kind == GT_FLOATING ? -1 : 1) * (int)type->bytes);
        }
    }
    const char *text = "\n\n#line 1 \"<manifest>\"\n";
    if (kind == GT_FOR_HOST) {
        return APPEND(text,
                      "__attribute__((visibility(\"default\"))) void " GT_HOST_ENTRY
                      "(void **gt_arguments) { %s(%s); }\n",
                      entry, list);
    }
    return APPEND(text,
                  "%sstatic_assert(gridtune_check::gt_takes<decltype(&%s), "
                  "gridtune_check::gt_kinds<%s>>::gt_is,\n"
                  "  \"the kernel's parameters differ in number, size or kind from the manifest's "
                  "arguments\");\n",
                  signature_check, entry, list);
}

/* A launcher knows what the entry takes. */
static const char *bare_epilogue(gt_arena *arena, gt_target_kind kind, const char *entry)
{
    return kind != GT_FOR_HOST
               ? ""
               : gt_arena_printf(arena,
                                 "\n__attribute__((visibility(\"default\"))) void " GT_HOST_ENTRY
                                 "(const void *job, gt_place place) "
                                 "{ %s(job, place); }\n",
                                 entry);
}

gt_program gt_program_of(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                         const gt_unit *unit)
{
    const gt_entry *entry = unit->reference ? &manifest->reference : &manifest->kernel;
    const gt_source *source = gt_includes_find(&manifest->includes[kind],
                                               gt_full_path(arena, NULL, entry->sources[kind]));
    char *name = gt_arena_copy(arena, basename(source->path));
    for (char *odd = strpbrk(name, "\"\\\n"); odd; odd = strpbrk(odd, "\"\\\n")) {
        *odd = '_';
    }
    return (gt_program){
        gt_arena_printf(arena, "%s#line 1 \"%s\"\n", prologue(arena, manifest, kind, unit), name),
        source,
        manifest->launcher && !unit->reference
            ? bare_epilogue(arena, kind, entry->name)
            : epilogue(arena, manifest, kind, &manifest->variants[unit->variant], entry->name),
        entry->name,
        manifest->include_dirs,
        manifest->flags[kind]};
}
