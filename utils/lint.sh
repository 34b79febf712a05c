#!/usr/bin/env bash
# Runs the checks that need no build: clang-format, flake8 and mypy.
# clang-tidy.py is the linter for C and C++.
set -euo pipefail
cd "$(dirname "$0")/.."

utils/install-dependencies.sh lint
git ls-files -z '*.h' '*.c' '*.cpp' ':!share' | xargs -0 clang-format-22 --dry-run -Werror
git ls-files -z '*.py' | xargs -0 flake8
# Each folder holds scripts of its own, whose names may repeat in another.
git ls-files '*.py' ':!test' | xargs -n 1 dirname | sort -u | while read -r folder; do
  mypy --strict --ignore-missing-imports --scripts-are-modules "$folder"/*.py
done
