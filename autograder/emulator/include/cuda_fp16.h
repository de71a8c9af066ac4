// Half precision.
#pragma once

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define WARPLAB_ONE __half
#define WARPLAB_TWO __half2
#define WARPLAB_NAME half
#define WARPLAB_FORMAT f16
#include "warplab/narrow_type.h"

using half = __half;
using half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
