#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Its usual image lacks nothing.
set -eu
if ! python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 libseccomp2
fi
# Only to make each run start sooner.
python3 -m compileall -q "$(dirname "$0")/grader_engine" || true
