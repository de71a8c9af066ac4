// Everything that a .cu file may use without including anything. Plain C++ gets the host's part.
#pragma once

#include "vector_types.h"

#define __CUDA_RUNTIME_H__  // Helper headers test for it.

#ifdef __CUDA__
// These precede the standard library. Clang takes a constexpr function such as std::sin(float) for device
// code, which it cannot translate, unless it has already seen a device function with the same parameters.
#include "device/c_library.h"
#include "device/math.h"
#include "device/math_overloads.h"
#endif

// nvcc includes these unasked, and programs rely on it.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <new>
#include <utility>

#include "cuda_runtime_api.h"

#ifdef __CUDA__
#include "device/atomics.h"
#include "device/barriers.h"
#include "device/conversions.h"
#include "device/float_intrinsics.h"
#include "device/host_math.h"
#include "device/integer_intrinsics.h"
#include "device/memory.h"
#include "device/min_max.h"
#include "device/textures.h"
#include "device/variables.h"
#include "device/warp.h"
#endif
