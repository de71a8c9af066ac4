// Another name for the same functions.
#pragma once

#include <cuda_pipeline.h>
