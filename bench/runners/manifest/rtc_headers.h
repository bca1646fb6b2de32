/* Short stand-ins for the C library's headers, which NVRTC and hiprtc do not have. */
#ifndef GT_MANIFEST_RTC_HEADERS_H
#define GT_MANIFEST_RTC_HEADERS_H

/* With this macro they take their definitions from the toolkit, whose libraries have their own. */
#define GT_RTC_HAS_LIBCUDACXX "GT_RTC_HAS_LIBCUDACXX"

typedef struct gt_stand_ins {
    int count;
    const char *const *names;
    const char *const *texts;
} gt_stand_ins;

extern const gt_stand_ins gt_rtc_headers;

#endif
