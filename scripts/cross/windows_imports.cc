// Binds Node-API to the program that loads the addon. An import library would name node.exe, but that program
// may be Electron, Bun, Deno, or a Node that was renamed.
#include <windows.h>

namespace {

// A Node that was built as a shared library has Node-API in libnode.dll, and every other host in its
// executable.
FARPROC lookUp(const char* name) {
  const HMODULE library = GetModuleHandleW(L"libnode.dll");
  return GetProcAddress(library ? library : GetModuleHandleW(nullptr), name);
}

}  // namespace

// The compiler calls an imported function through a pointer of this name.
#define X(name) FARPROC __imp_##name = lookUp(#name);

extern "C" {
NODE_API_FUNCTIONS

// A host that keeps Node-API anywhere else fails to load the addon, where it would call a null pointer.
BOOL WINAPI DllMain(HINSTANCE, DWORD, LPVOID) { return lookUp("napi_create_function") != nullptr; }
}
