#!/usr/bin/env bash
# Installs Feltwork in a clean environment outside the checkout, and uses it as a coach would.
#   tests/release/install.sh [--lowest] [PYTHON] [SOURCE]
# SOURCE is anything that pip takes, such as git+file://…. By default it is a wheel of this checkout.
# The dependencies are those of constraints.txt. With --lowest, each of our own, the extras' too,
# is the oldest that pyproject.toml allows, and what those need is the newest.
set -euo pipefail
lowest=false
if [[ ${1:-} == --lowest ]]; then
  lowest=true
  shift
fi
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
source=${2:-$(echo "$work"/feltwork-*.whl)}
if $lowest; then
  sed -n '/^dependencies/,/^dev/p' "$checkout/pyproject.toml" |
    grep -oE '[a-z0-9-]+>=[0-9.]+' | sed 's/>=/==/' >lowest.txt
  pip install --quiet --requirement lowest.txt "$source"
else
  pip install --quiet --constraint "$checkout/constraints.txt" "$source"
fi

feltwork --help >/dev/null
feltwork tree show --help >/dev/null
printf 'Jos\xe9;5000\r\nZo\xeb;3000\r\n' >windows.csv
feltwork icm --stacks windows.csv --payouts 70,30 | grep -c José
feltwork init lessons --lesson outs --tool icm
test -f lessons/worksheets/outs/worksheet.html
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
python -I "$checkout/tests/site/test_tutorial.py"
if $lowest; then
  feltwork pdf worksheets/pot-odds
  python "$checkout/tests/release/on_a_cluster.py"
fi
echo "The install works on $(python --version)"
