#!/usr/bin/env bash
# Installs Feltwork in a clean environment outside the checkout, and uses it as a coach would.
#   tests/release/install.sh [PYTHON] [SOURCE]
# SOURCE is anything that pip takes, such as git+file://…. By default it is a wheel of this checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

"${1:-python3}" -m venv env
PATH="$work/env/bin:$PATH"
if (($# < 2)); then
  pip wheel --quiet --no-deps --wheel-dir . "$checkout"
fi
pip install --quiet --constraint "$checkout/constraints.txt" "${2:-$(echo "$work"/feltwork-*.whl)}"

feltwork init course --name "Installed course"
cd course
cp -r "$checkout/worksheets/c-bet-textures" worksheets/
feltwork generate
feltwork verify >/dev/null
# The installed engine gives the published bytes.
feltwork pack "$checkout/worksheets/c-bet-textures" --out ../packed
cmp worksheets/c-bet-textures/SHA256SUMS ../packed/SHA256SUMS
feltwork advise --stack 20 --line "f f f f f r2 f c Ks7h2d x" --json | grep -c '"why"'
feltwork site build
grep -q "Installed course" site/index.html
echo "The install works on $(python --version)"
