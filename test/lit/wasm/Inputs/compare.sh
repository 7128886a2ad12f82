#!/usr/bin/env bash
# usage: compare.sh SOURCES BUILD JAVA. Prints the name of each program that passes.
set -euo pipefail
jar=$2/share/hunch/hunch-wasm.jar
for source in "$1"/*.c; do
  $COMPILE "$source" -lm -o program.wasm
  clang-22 -O2 -ffp-contract=off "$source" -lm -o native
  ./native 300 >expected
  "$2/bin/hunch" run -jar "$jar" program.wasm 300 2>&1 | diff expected - >&2
  "$2/bin/hunch" run -Xbatch -XX:FailGuardsEvery=20000 -jar "$jar" program.wasm 300 2>&1 | diff expected - >&2
  "$3" -jar "$jar" program.wasm 300 | diff expected - >&2
  basename "$source"
done
