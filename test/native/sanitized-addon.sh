#!/bin/sh
# Runs the JavaScript tests that reach C++ on an addon built with ASan and UBSan, on each instruction set. It
# works in a copy of the package, so the checkout's own build stays as it is.
set -eu
cd "$(dirname "$0")/../.."
root="$PWD"
make --silent --jobs 2 -C test/native addon
mkdir -p out/sanitized/out out/sanitized/build/Release
cp out/native/address/unboxed_vector.node out/sanitized/build/Release
cp -Rp binding.gyp package.json README.md dist docs examples native scripts test out/sanitized
cp -Rp out/bench out/examples out/lib out/sanitized/out
cd out/sanitized
ln -sfn "$root/node_modules" node_modules
# WebAssembly must not stand in for an addon that fails to load.
rm -f dist/core.wasm

# ASan must be loaded first, and finds `throw` only in a library that is loaded with it.
export LD_PRELOAD="$(clang++ -print-file-name=libclang_rt.asan-x86_64.so) $(clang++ -print-file-name=libstdc++.so)"
# Node frees little at exit, and the tests ask for more memory than there is.
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1

# Runs what `npm test` does, less what the arguments ignore, so a new folder is included without being named.
# Tests that count memory, or race on purpose, cannot run under a sanitizer.
run() {
  mocha --timeout 300000 --grep '\[(memory|race)\]' --invert --ignore 'test/{scripts,surface,types}/**' "$@"
}
run

# The other instruction sets change only the kernels. Left out are the tests of code that runs in JavaScript, those
# that choose an instruction set themselves, and whole programs.
for simd in $(node --input-type=module --eval \
  "import { addon } from './test/support/addon.js'; console.log(...addon.instructionSets().slice(1))"); do
  UNBOXED_SIMD="$simd" run \
    --ignore 'test/{checks,construction,kinds,loops,storage,streams,tuples}/**' \
    --ignore 'test/sequence/!(bulk).test.js' --ignore 'test/safety/!(addon).test.js' \
    --ignore 'test/order/{*-by,bisection,duplicates,heaps,permutations}.test.js' \
    --ignore 'test/backend/{kernels,runtime}.test.js' --ignore 'test/{bench,docs,examples}/**'
done
