#include "runners/manifest/glue.h"

#include <string.h>

#define APPEND(text, format, ...) \
    ((text) = gt_arena_printf(self->arena, "%s" format, text, __VA_ARGS__))
#define VISIBLE "__attribute__((visibility(\"default\"))) "

/* Scalar types are compared by a code: an integer's size, or one of these. Other types have 0. */
enum { STREAM = -1, HALF = -2, BRAIN_FLOAT = -3 }; /* and -4 and -8, for float and double */

/* A launch copies bytes without looking at the kernel's parameters, so the compiler is asked to
 * compare them with the manifest's. Every name has a prefix, since users' macros are defined. */
static const char cxx_tools[] =
    "template <class...> struct gt_list {};\n"
    "template <class gt_r, class... gt_a> gt_list<gt_a...> gt_parameters(gt_r (*)(gt_a...));\n"
    "template <class gt_t> struct gt_scalar { enum { gt_is = 0 }; };\n"
    "template <class gt_t> struct gt_scalar<const gt_t> : gt_scalar<gt_t> {};\n"
    "#define GT_SCALAR(gt_t, gt_n) template <> struct gt_scalar<gt_t> { enum { gt_is = gt_n }; };\n"
    "#define GT_INTEGER(gt_t) GT_SCALAR(signed gt_t, sizeof(gt_t)) GT_SCALAR(unsigned gt_t, "
    "sizeof(gt_t))\n"
    "GT_INTEGER(char) GT_INTEGER(short) GT_INTEGER(int) GT_INTEGER(long) GT_INTEGER(long long)\n"
    "GT_SCALAR(char, 1) GT_SCALAR(bool, 1) GT_SCALAR(float, -4) GT_SCALAR(double, -8)\n"
    "GT_MORE_SCALARS\n"
    "template <class gt_t> struct gt_shape { typedef gt_t gt_type; enum { gt_pointer = 0, gt_is =\n"
    "  gt_scalar<gt_t>::gt_is != 0 ? (int)gt_scalar<gt_t>::gt_is : (int)sizeof(gt_t) }; };\n"
    "template <class gt_t> struct gt_shape<gt_t *> { typedef gt_t *gt_type;\n"
    "  enum { gt_pointer = 1, gt_is = gt_scalar<gt_t>::gt_is }; };\n"
    "template <class gt_t> struct gt_shape<const gt_t &> : gt_shape<gt_t> {};\n"
    "template <class gt_t> struct gt_element : gt_shape<gt_t *> {};\n"
    "template <class gt_t, decltype(sizeof 0) gt_n> struct gt_element<gt_t[gt_n]> : "
    "gt_element<gt_t> {};\n"
    "template <int gt_n, class gt_l> struct gt_nth { enum { gt_pointer = -1, gt_is = 0 }; };\n"
    "template <class gt_h, class... gt_t> struct gt_nth<0, gt_list<gt_h, gt_t...>> : "
    "gt_shape<gt_h> {};\n"
    "template <int gt_n, class gt_h, class... gt_t>\n"
    "struct gt_nth<gt_n, gt_list<gt_h, gt_t...>> : gt_nth<gt_n - 1, gt_list<gt_t...>> {};\n"
    "template <class gt_s, int gt_p, int gt_a, int gt_b> struct gt_fits { enum { gt_does =\n"
    "  gt_s::gt_pointer == gt_p && (gt_s::gt_is == gt_a || gt_s::gt_is == gt_b || (gt_p && "
    "(gt_s::gt_is == 0 || !gt_a))) }; };\n";

/* The comma is overloaded for every result but void. */
static const char cxx_calls[] =
    "struct gt_result { int gt_code; };\n"
    "template <class gt_t> gt_result operator,(gt_t gt_v, gt_result) { return {(int)gt_v}; }\n"
    "static gt_result operator,(bool gt_v, gt_result) { return {!gt_v}; }\n"
    "template <class gt_f, class... gt_d> int gt_apply(gt_f gt_c, void **, gt_list<>, gt_d... "
    "gt_v)\n"
    "{ return (GT_RESULT(gt_c(gt_v...)), gt_result{0}).gt_code; }\n"
    "template <class gt_f, class gt_h, class... gt_t, class... gt_d>\n"
    "int gt_apply(gt_f gt_c, void **gt_a, gt_list<gt_h, gt_t...>, gt_d... gt_v) {\n"
    "  return gt_apply(gt_c, gt_a + 1, gt_list<gt_t...>(), gt_v..., *(typename "
    "gt_shape<gt_h>::gt_type *)*gt_a); }\n";

static const struct dialect {
    const char *prefix; /* of its runtime's functions */
    const char *half;
    const char *brain_float;
    const char *preface;
} dialects[] = {
    [GT_IN_CXX] = {NULL, "_Float16", "unsigned short",
                   "#ifdef __FLT16_MAX__\n#define GT_MORE_SCALARS GT_SCALAR(_Float16, -2)\n"
                   "#else\n#define GT_MORE_SCALARS\n#endif\n"},
    [GT_IN_CUDA] = {"cuda", "struct __half", "struct __nv_bfloat16",
                    "struct __half; struct __nv_bfloat16; struct CUstream_st;\n"
                    "#define GT_MORE_SCALARS GT_SCALAR(::__half, -2) GT_SCALAR(::__nv_bfloat16, "
                    "-3) GT_SCALAR(::CUstream_st, -1)\n"},
    [GT_IN_HIP] =
        {"hip", "struct __half", "struct __hip_bfloat16",
         "struct __half; struct __hip_bfloat16; struct hip_bfloat16; struct ihipStream_t;\n"
         "#define GT_MORE_SCALARS GT_SCALAR(::__half, -2) GT_SCALAR(_Float16, -2) "
         "GT_SCALAR(::__hip_bfloat16, -3) GT_SCALAR(::hip_bfloat16, -3) GT_SCALAR(::ihipStream_t, "
         "-1)\n"},
    [GT_IN_C] = {NULL, "_Float16", "unsigned short", ""}};

typedef struct operand {
    const gt_element *type; /* NULL for a pointer to anything */
    bool is_pointer;
    const char *what; /* for messages */
} operand;

typedef struct writer {
    gt_arena *arena;
    const gt_manifest *manifest;
    const gt_entry *entry;
    gt_role role;
    gt_language language;
    operand operands[GT_MAX_JUDGE_ARGUMENTS]; /* the arguments, the variables, and a judge's more */
    size_t count;                             /* of those that are passed */
    bool takes_stream;
} writer;

const char *gt_spell_type(const gt_element *type, gt_language language)
{
    if (gt_is_floating(type) && type->bytes == 2) {
        return type->kind == GT_FLOATING ? dialects[language].half : dialects[language].brain_float;
    }
    return type->kind == GT_BOOLEAN && language == GT_IN_C ? "_Bool" : type->c_type;
}

static int code_of(const gt_element *type)
{
    return type->kind == GT_BRAIN_FLOATING ? BRAIN_FLOAT
                                           : (gt_is_floating(type) ? -1 : 1) * (int)type->bytes;
}

/* Halves are often kept in integers, and an integer can give the bits of one that is passed. */
static int other_code_of(const operand *of)
{
    if (of->type->bytes != 2) {
        return code_of(of->type);
    }
    return gt_is_floating(of->type) || of->is_pointer ? 2 : HALF;
}

static void list_operands(writer *self, const gt_variant *variant)
{
    const gt_manifest *manifest = self->manifest;
    size_t count = manifest->argument_count;
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        const gt_argument *argument = &manifest->arguments[i];
        const gt_element *type =
            argument->access == GT_NULL ? NULL : gt_argument_type(argument, variant);
        const bool pointer = argument->access != GT_SCALAR;
        const char *what = gt_arena_printf(self->arena, "%s (%s%s)", argument->name,
                                           type && pointer ? "a buffer of " : "",
                                           type ? type->name : "a null pointer");
        self->operands[i] =
            (operand){type, pointer,
                      gt_arena_printf(self->arena, "the %s %s",
                                      i < manifest->passed_count ? "argument" : "variable", what)};
        if (gt_is_output(argument)) {
            self->operands[count++] =
                (operand){type, true, gt_arena_printf(self->arena, "the expected %s", what)};
        }
    }
    for (size_t i = 0; i < manifest->judge_value_count; ++i) {
        self->operands[count++] =
            (operand){gt_element_named("i64"), false,
                      gt_arena_printf(self->arena, "value %zu for the judge (i64)", i + 1)};
    }
    self->count = self->role == GT_JUDGE ? count : manifest->passed_count;
    self->takes_stream = self->entry->is_function && self->role != GT_JUDGE;
}

/* ---- C++, CUDA and HIP ---- */

static const char *fit_of(const writer *self, const char *shape, const operand *of)
{
    return gt_arena_printf(self->arena, "gt_fits<%s, %d, %d, %d>::gt_does", shape, of->is_pointer,
                           of->type ? code_of(of->type) : 0, of->type ? other_code_of(of) : 0);
}

/* The function is named outside our namespace, where nothing of ours can hide it. */
static const char *check_in_cxx(const writer *self, const char *function, const char *exported)
{
    const char *list = gt_arena_printf(self->arena, "%s_list", exported);
    const char *text = gt_arena_printf(
        self->arena,
        "typedef decltype(gridtune_glue::gt_parameters(&%s)) %s;\nnamespace gridtune_glue {\n",
        function, list);
    for (size_t i = 0; i < self->count; ++i) {
        APPEND(text, "static_assert(%s,\n  \"%s does not fit parameter %zu of the %s\");\n",
               fit_of(self, gt_arena_printf(self->arena, "gt_nth<%zu, %s>", i, list),
                      &self->operands[i]),
               self->operands[i].what, i + 1,
               self->role == GT_JUDGE     ? "judge"
               : self->entry->is_function ? "function"
                                          : "entry");
    }
    const char *stream = gt_arena_printf(
        self->arena, "gt_fits<gt_nth<%zu, %s>, 1, %d, %d>::gt_does && gt_nth<%zu, %s>::gt_is == %d",
        self->count, list, STREAM, STREAM, self->count, list,
        self->language == GT_IN_CXX ? 0 : STREAM);
    return APPEND(text,
                  "static_assert(gt_nth<%zu + (%s), %s>::gt_pointer == -1,\n"
                  "  \"there are more parameters than the %zu arguments%s\");\n}\n",
                  self->count, self->takes_stream ? stream : "0", list, self->count,
                  self->takes_stream ? " and a stream" : "");
}

static const char *export_in_cxx(const writer *self, const char *function, const char *exported)
{
    const char *prefix = self->role == GT_JUDGE ? NULL : dialects[self->language].prefix;
    return gt_arena_printf(self->arena,
                           "%sextern \"C\" " VISIBLE "int %s(void **gt_a) {\n"
                           "  const int gt_code = gridtune_glue::gt_apply(&%s, gt_a, %s_list());\n"
                           "  const int gt_last = %s%s;\n  return gt_code ? gt_code : gt_last; }\n",
                           check_in_cxx(self, function, exported), exported, function, exported,
                           prefix ? prefix : "0", prefix ? "GetLastError()" : "");
}

static const char *tools_in_cxx(const writer *self, bool library)
{
    const char *result = self->role == GT_JUDGE     ? "!!(gt_x)"
                         : self->entry->is_function ? "gt_x"
                                                    : "(void)(gt_x)";
    const char *text = gt_arena_printf(
        self->arena, "%s#define GT_RESULT(gt_x) %s\nnamespace gridtune_glue {\n%s%s}\n",
        dialects[self->language].preface, result, cxx_tools, library ? cxx_calls : "");
    for (size_t i = self->manifest->passed_count;
         self->role != GT_JUDGE && i < self->manifest->argument_count; ++i) {
        const char *shape = gt_arena_printf(self->arena, "gridtune_glue::gt_element<decltype(%s)>",
                                            self->manifest->arguments[i].name);
        APPEND(text,
               "static_assert(gridtune_glue::%s,\n  \"%s has another type in the source\");\n",
               fit_of(self, shape, &self->operands[i]), self->operands[i].what);
    }
    return text;
}

/* ---- C ---- */

/* The pointers or values of the scalar types that fit an operand, or of those that do not. */
static const char *union_of(const writer *self, const operand *of, bool fitting)
{
    static const struct {
        const char *name;
        int code;
    } scalars[] = {{"char", 1},          {"signed char", 1}, {"unsigned char", 1},
                   {"_Bool", 1},         {"short", 2},       {"unsigned short", 2},
                   {"int", 4},           {"unsigned", 4},    {"long", 8},
                   {"unsigned long", 8}, {"long long", 8},   {"unsigned long long", 8},
                   {"float", -4},        {"double", -8}};
    if (!of->is_pointer && of->type && gt_is_floating(of->type)) {
        return gt_spell_type(of->type, GT_IN_C);
    }
    const char *members = of->is_pointer && fitting ? "void *gt_a; const void *gt_b; " : "";
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; ++i) {
        const bool fits = !of->type || scalars[i].code == code_of(of->type) ||
                          scalars[i].code == other_code_of(of);
        if (of->is_pointer && (fitting || !fits)) {
            APPEND(members, "%s *gt_a%zu; const %s *gt_b%zu; ", scalars[i].name, i, scalars[i].name,
                   i);
        } else if (!of->is_pointer && fits) {
            APPEND(members, "%s gt_a%zu; ", scalars[i].name, i);
        }
    }
    return gt_arena_printf(self->arena, "union __attribute__((transparent_union)) { %s}", members);
}

/* C cannot name a parameter's type. But a function that takes a transparent union is compatible
 * with one that takes any of its members. A function with a type that is in none goes unchecked. */
static const char *check_in_c(const writer *self, const char *function, const char *exported,
                              const char *call)
{
    const char *text = "";
    for (size_t i = 0; i < self->count; ++i) {
        APPEND(text, "typedef %s %s_%zu;\n", union_of(self, &self->operands[i], true), exported, i);
    }
    for (size_t wrong = 0; wrong < self->count; ++wrong) {
        const operand *of = &self->operands[wrong];
        const char *list = "";
        if (!of->is_pointer || !of->type) {
            continue;
        }
        for (size_t i = 0; i < self->count; ++i) {
            APPEND(list, "%s%s_%s%zu", i ? ", " : "", exported, i == wrong ? "not_" : "", i);
        }
        APPEND(
            text,
            "typedef %s %s_not_%zu;\n_Static_assert(!__builtin_types_compatible_p(__typeof__(%s), "
            "%s_result(%s%s)),\n"
            "  \"%s does not fit parameter %zu\");\n",
            union_of(self, of, false), exported, wrong, function, exported, list,
            self->takes_stream ? ", void *" : "", of->what, wrong + 1);
    }
    return gt_arena_printf(self->arena, "typedef __typeof__(%s) %s_result;\n#ifndef %s\n%s#endif\n",
                           call, exported, function, text);
}

static const char *export_in_c(const writer *self, const char *function, const char *exported)
{
    const char *list = "";
    for (size_t i = 0; i < self->count; ++i) {
        const operand *of = &self->operands[i];
        APPEND(list, "%s\n#line 1 \"%s\"\n*(%s *)gt_a[%zu]", i ? "," : "", of->what,
               of->is_pointer || !of->type ? "void *" : gt_spell_type(of->type, GT_IN_C), i);
    }
    const char *call =
        gt_arena_printf(self->arena, "%s(%s%s\n#line 1 \"<manifest>\"\n)", function, list,
                        !self->takes_stream ? ""
                        : self->count       ? ", (void *)0"
                                            : "(void *)0");
    const char *outcome = "0";
    if (self->entry->is_function) {
        outcome = self->role == GT_JUDGE
                      ? "!gt_code"
                      : gt_arena_printf(
                            self->arena,
                            "__builtin_types_compatible_p(%s_result, _Bool) ? !gt_code : gt_code",
                            exported);
    }
    return gt_arena_printf(self->arena,
                           VISIBLE "int %s(void **gt_a) {\n%s"
                                   "  const int gt_code = __builtin_choose_expr(%d || "
                                   "__builtin_types_compatible_p(%s_result, void), (%s, 0), %s);\n"
                                   "  (void)gt_code;\n  return %s; }\n",
                           exported, check_in_c(self, function, exported, call),
                           !self->entry->is_function, exported, call, call, outcome);
}

/* ---- Any language ---- */

static const char *export_variables(const writer *self)
{
    const gt_manifest *manifest = self->manifest;
    const char *prefix = dialects[self->language].prefix;
    const char *text = "";
    for (size_t i = manifest->passed_count; self->role != GT_JUDGE && i < manifest->argument_count;
         ++i) {
        const char *name = manifest->arguments[i].name;
        APPEND(text, "  if (gt_n == %zu) { *gt_bytes = sizeof(%s); ", i - manifest->passed_count,
               name);
        text = prefix ? gt_arena_printf(self->arena, "%s(void)%sGetSymbolAddress(&gt_at, %s); }\n",
                                        text, prefix, name)
                      : gt_arena_printf(self->arena, "%sgt_at = (void *)&%s; }\n", text, name);
    }
    return !*text ? ""
                  : gt_arena_printf(self->arena,
                                    "%s" VISIBLE "void *" GT_EXPORTED_VARIABLE
                                    "(int gt_n, __SIZE_TYPE__ *gt_bytes) {\n"
                                    "  void *gt_at = 0;\n%s  return gt_at; }\n",
                                    self->language == GT_IN_C ? "" : "extern \"C\" ", text);
}

const char *gt_glue_for(gt_arena *arena, const gt_manifest *manifest, gt_language language,
                        const gt_unit *unit)
{
    const gt_entry *entry = gt_entry_for(manifest, unit->role);
    const bool library = !dialects[language].prefix || entry->is_function;
    if (manifest->launcher && unit->role == GT_CANDIDATE) { /* which knows what the entry takes */
        return !library ? ""
                        : gt_arena_printf(arena,
                                          VISIBLE
                                          "void " GT_EXPORTED_CALL
                                          "(const void *job, gt_place place) { %s(job, place); }\n",
                                          entry->name);
    }
    writer all = {arena, manifest, entry, unit->role, language, .count = 0};
    const writer *self = &all;
    list_operands(&all, &manifest->variants[unit->variant]);
    const char *text = gt_arena_printf(arena, "#line 1 \"<manifest>\"\n%s",
                                       language == GT_IN_C ? "" : tools_in_cxx(self, library));
    if (!library) {
        return APPEND(text, "%s", check_in_cxx(self, entry->name, GT_EXPORTED_CALL));
    }
    const char *const functions[][2] = {{entry->name, GT_EXPORTED_CALL},
                                        {entry->set_up, GT_EXPORTED_SET_UP},
                                        {entry->tear_down, GT_EXPORTED_TEAR_DOWN}};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; ++i) {
        if (functions[i][0]) {
            APPEND(text, "%s",
                   (language == GT_IN_C ? export_in_c : export_in_cxx)(self, functions[i][0],
                                                                       functions[i][1]));
        }
    }
    return APPEND(text, "%s", export_variables(self));
}
