/* Runs during the build: writes the C file that holds every generator's jump table. */
#include "random/generator.h"

#include <stdio.h>
#include <stdlib.h>

static bool print_table(FILE *file, gt_engine engine)
{
    gt_engine_kernels kernels;
    gt_describe_engine(engine, &gt_host_backend, &kernels);
    if (kernels.jump_words == 0) {
        return fputs("    0,\n", file) >= 0;
    }
    uint32_t *jumps = calloc(kernels.jump_words, sizeof *jumps);
    if (!jumps) {
        return false;
    }
    kernels.compute_jumps(jumps);
    fprintf(file, "    (const uint32_t[]){ /* %s */", gt_any_engine_name(engine));
    for (uint32_t i = 0; i < kernels.jump_words; ++i) {
        fprintf(file, "%s0x%08x,", i % 8 ? " " : "\n        ", jumps[i]);
    }
    free(jumps);
    return fputs("\n    },\n", file) >= 0;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!file) {
        perror("print_tables FILE");
        return EXIT_FAILURE;
    }
    bool written =
        fputs("#include <stdint.h>\n\nconst uint32_t *const gt_jump_tables[] = {\n", file) >= 0;
    for (int engine = 0; written && engine < GT_ALL_ENGINE_COUNT; ++engine) {
        written = print_table(file, (gt_engine)engine);
    }
    written = written && fputs("};\n", file) >= 0;
    return fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}
