// NVTX's marks and ranges. No profiler is listening, so they do nothing.
#pragma once

#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE (static_cast<uint16_t>(sizeof(nvtxEventAttributes_t)))

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE };

using nvtxRangeId_t = uint64_t;

struct nvtxEventAttributes_t {
    uint16_t version;
    uint16_t size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t messageType;
    union {
        const char* ascii;
        const wchar_t* unicode;
    } message;
};

#define WARPLAB_NVTX(suffix, Label)                      \
    inline void nvtxMark##suffix(Label) {}               \
    inline int nvtxRangePush##suffix(Label) {            \
        return -2;                                       \
    }                                                    \
    inline nvtxRangeId_t nvtxRangeStart##suffix(Label) { \
        return 0;                                        \
    }

WARPLAB_NVTX(A, const char*)
WARPLAB_NVTX(W, const wchar_t*)
WARPLAB_NVTX(Ex, const nvtxEventAttributes_t*)
#undef WARPLAB_NVTX

inline int nvtxRangePop() {
    return -2;
}  // NVTX's number for a depth that nobody follows.
inline void nvtxRangeEnd(nvtxRangeId_t) {}
inline void nvtxNameOsThreadA(uint32_t, const char*) {}
inline void nvtxNameCategoryA(uint32_t, const char*) {}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCategory nvtxNameCategoryA
