// How the emulator's headers end a kernel that uses one of their functions wrongly.
#pragma once

namespace __warplab {

enum class Misuse : long { partial_warp, matrix_address, matrix_stride, lone_grid_sync, outside_surface };

}  // namespace __warplab

#ifdef __CUDA__
extern "C" __attribute__((device)) void __warplab_misuse(__warplab::Misuse misuse);
#endif
