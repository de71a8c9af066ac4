#!/usr/bin/env bash
# Gradescope copies this to /autograder/run_autograder, and runs it as root for each submission.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")

# Containers seldom allow bubblewrap. The student's code then runs as another user, who must see none of this.
mkdir -p "$root/results"
chmod go-rwx "$root/source" "$root/submission" "$root/results"

# The default is half a core. A timeout of Gradescope's own would score zero, so this ends sooner, with the
# results so far.
minutes=10
export XDG_CACHE_HOME=$root/source/kit/.cache OMP_NUM_THREADS=1
timeout $((minutes * 60 - 40)) "$root/source/kit/build/bin/warplab" grade-gradescope "$root" ||
    [[ -s $root/results/results.json ]]
