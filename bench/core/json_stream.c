#include "core/json_stream.h"
#include "core/arena.h"

#include <stdlib.h>
#include <string.h>

static char *text_of(const gt_json_stream *stream, json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_INDENT((size_t)stream->indent) |
                                       JSON_REAL_PRECISION((size_t)stream->real_digits));
    json_decref(value);
    if (!text) {
        gt_out_of_memory();
    }
    return text;
}

void gt_json_stream_begin(gt_json_stream *stream, json_t *head)
{
    char *text = text_of(stream, head);
    (void)fwrite(text, 1, strlen(text) - strlen("\n}"), stream->out);
    free(text);
}

static void end_array(const gt_json_stream *stream)
{
    if (stream->has_items) {
        (void)fprintf(stream->out, "\n%*s", stream->indent, "");
    }
    (void)fputs(stream->in_array ? "]" : "", stream->out);
}

void gt_json_stream_array(gt_json_stream *stream, const char *plain_key)
{
    end_array(stream);
    (void)fprintf(stream->out, ",\n%*s\"%s\": [", stream->indent, "", plain_key);
    stream->in_array = true;
    stream->has_items = false;
}

void gt_json_stream_item(gt_json_stream *stream, json_t *item)
{
    char *text = text_of(stream, item);
    (void)fputs(stream->has_items ? "," : "", stream->out);
    for (char *rest = text; rest;) {
        (void)fprintf(stream->out, "\n%*s%s", 2 * stream->indent, "", strsep(&rest, "\n"));
    }
    stream->has_items = true;
    free(text);
}

void gt_json_stream_end(gt_json_stream *stream)
{
    end_array(stream);
    (void)fputs("\n}\n", stream->out);
}
