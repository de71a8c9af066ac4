// bfloat16, which is the upper half of a float.
#pragma once

#include <cuda_fp16.h>

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define WARPLAB_ONE __nv_bfloat16
#define WARPLAB_TWO __nv_bfloat162
#define WARPLAB_NAME bfloat16
#define WARPLAB_FORMAT bf16
#include "warplab/narrow_type.h"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
