#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image.
set -eu
here=$(dirname "$0")

install() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"
}

command -v python3 >/dev/null || install python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "This autograder needs Python 3.10 or newer. Choose Ubuntu 22.04, or a later image." >&2
    exit 1
fi
python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null || install libseccomp2
if [ -f "$here/requirements.txt" ]; then
    python3 -m pip --version >/dev/null 2>&1 || install python3-pip
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install -r "$here/requirements.txt"
fi
# Only to make each run start sooner.
python3 -m compileall -q "$here/grader_engine" || true
