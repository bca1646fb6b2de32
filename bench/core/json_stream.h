/* Writes a JSON object that ends in long arrays, holding one item at a time. The text is what
 * jansson would give for the whole, with a newline after it. */
#ifndef GT_CORE_JSON_STREAM_H
#define GT_CORE_JSON_STREAM_H

#include <jansson.h>
#include <stdbool.h>

typedef struct gt_json_stream {
    FILE *out;
    int indent; /* at least 1 */
    int real_digits;
    bool in_array;
    bool has_items;
} gt_json_stream;

/* `head` has the first members, and is not empty. It and each item are references that are taken.
 */
void gt_json_stream_begin(gt_json_stream *stream, json_t *head);
void gt_json_stream_array(gt_json_stream *stream, const char *plain_key);
void gt_json_stream_item(gt_json_stream *stream, json_t *item);
void gt_json_stream_end(gt_json_stream *stream);

#endif
