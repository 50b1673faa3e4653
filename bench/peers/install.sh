#!/bin/sh
# Installs the benchmark peers from outside npm into .peers/. Needs micromamba and a C++ compiler; GHC with
# vector-algorithms is optional.
set -eu
cd "$(dirname "$0")/../.."
peers="$PWD/.peers"
mkdir -p "$peers"

[ -d "$peers/conda" ] || micromamba create --yes --quiet --prefix "$peers/conda" --channel conda-forge \
  libhwy=1.4 numpy scipy pandas polars bottleneck numbagg python-duckdb pyarrow

with_highway() {
  "${CXX:-c++}" -std=c++17 -O3 -march=native -Wall -shared -fPIC "$@" \
    -isystem "$peers/conda/include" -L "$peers/conda/lib" -Wl,-rpath,"$peers/conda/lib" -lhwy_contrib -lhwy
}
with_highway bench/peers/native.cc -o "$peers/native.so"
with_highway bench/peers/addon.cc -o "$peers/highway.node" \
  -isystem "$(node -p "path.join(process.execPath, '../../include/node')")"

if ghc-pkg latest vector-algorithms >/dev/null 2>&1; then
  ghc -v0 -O2 -outputdir "$peers/ghc" bench/peers/GhcPeer.hs -o "$peers/ghc-peer"
else
  echo 'Skipped GHC. On Debian: apt-get install ghc libghc-vector-algorithms-dev'
fi
