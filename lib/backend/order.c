#include "backend/order.h"

static gt_status mark(gt_order *order, const gt_backend *backend, void *stream)
{
    if (!order->marker) {
        GT_TRY(backend->marker_create(&order->marker));
    }
    GT_TRY(backend->event_record(order->marker, stream));
    order->is_marked = true;
    order->on_default_stream = false;
    return GT_OK;
}

gt_status gt_order_begin(gt_order *order, const gt_backend *backend, void *stream)
{
    /* The default stream always exists, so it is marked only when another takes over. */
    if (order->on_default_stream && stream) {
        GT_TRY(backend->refuse_capture(NULL));
        GT_TRY(mark(order, backend, NULL));
    }
    return order->is_marked ? backend->stream_wait(stream, order->marker) : GT_OK;
}

gt_status gt_order_end(gt_order *order, const gt_backend *backend, void *stream, gt_status status)
{
    if (!stream) {
        order->on_default_stream = true;
        order->is_marked = false;
        return status;
    }
    const gt_status marked = mark(order, backend, stream);
    return status != GT_OK ? status : marked;
}
