#!/usr/bin/env bash
# How cross builds fetch and keep their sources, with a local file for the makers' site and a script for apt.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cmake=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() { cat log >&2 && echo "cross_sources: $*" >&2 && exit 1; }
says() { tr -s ' \n' ' ' <log | grep -qF -- "$1" || fail "it did not say '$1'"; }

mkdir tiny-1 bin && echo right >tiny-1/file && tar -czf tiny.tar.gz tiny-1
sum=$(sha256sum tiny.tar.gz | cut -d ' ' -f 1)
cat >unpack.cmake <<TEXT
include("$root/cmake/cross/sources.cmake")
set(WEFT_CACHE "$scratch/cache")
weft_unpack_source("$scratch/\${TO}" DEBIAN tiny_1.orig.tar.gz $sum MAKERS "file://$scratch/served.tar.gz")
TEXT
# It lists a mirror and succeeds, but has no files.
printf '#!/bin/sh\n[ "$1" != indextargets ] || echo file:///nowhere\n' >bin/apt-get && chmod +x bin/apt-get
unpack() { PATH=$scratch/bin:$PATH WEFT_SOURCES=$1 "$cmake" -DTO="$2" -P unpack.cmake; }
refused() { ! unpack "$1" refused >log 2>&1 && [ ! -e refused ] || fail "it did not fail"; says "$2"; }

refused elsewhere "it takes debian or makers"
refused debian "apt did not deliver tiny_1.orig.tar.gz"
says WEFT_SOURCES=makers
refused makers "Could not fetch"
echo wrong >served.tar.gz
refused makers "is not the pinned one"

# Builds that start together fetch it once.
cp tiny.tar.gz served.tar.gz
: >log
for i in 1 2 3 4; do unpack makers "copy$i" >>log 2>&1 & done
wait
[ "$(cat copy?/file | uniq -c | xargs)" = "4 right" ] || fail "a build did not get the source"
[ "$(grep -c 'Weft: fetching' log)" = 1 ] || fail "it was not fetched exactly once"

# What the cache holds serves when its origin has gone, unless it has been damaged since.
rm served.tar.gz
unpack debian later >log 2>&1 || fail "the cache was not used"
echo damage >>"cache/sources/tiny_1-$sum/archive"
refused makers "is not the pinned one"
cp tiny.tar.gz served.tar.gz
unpack makers mended >log 2>&1 || fail "a damaged archive was not fetched again"
