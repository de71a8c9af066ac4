#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
kit=$(dirname "$(readlink -f "$0")")/kit

# The launcher installs what the kit needs and builds it. The check fills the cache, and fails as starters do.
export XDG_CACHE_HOME=$kit/.cache CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-2}
bash "$kit/warplab" build
bash "$kit/warplab" check --starter --backend emulator || [[ $? == 1 ]]
