// The core has two hosts: Node-API, and WebAssembly. Each has a folder that defines `Value`, `Call` and
// `Module`; all else in binding/ is compiled for both.
#pragma once

#ifdef __wasm__
#include "binding/wasm/host.h"
#else
#include "binding/node/host.h"
#endif
