#include "runtime/code/LeafStub.h"

#include "runtime/code/CodeCache.h"

#include <xbyak/xbyak.h>

namespace hunch::runtime {

const void* generateLeafStub(CodeCache& cache, const void* function, void* closure) {
  uint8_t* memory = cache.allocate(CodeCache::kGranule);
  if (!memory) return nullptr;
  Xbyak::CodeGenerator code(CodeCache::kGranule, memory);
  code.mov(code.rdi, reinterpret_cast<uintptr_t>(closure));
  code.mov(code.rax, reinterpret_cast<uintptr_t>(function));
  code.jmp(code.rax);
  return memory;
}

void freeLeafStub(CodeCache& cache, const void* stub) {
  cache.release({static_cast<uint8_t*>(const_cast<void*>(stub)), CodeCache::kGranule});
}

} // namespace hunch::runtime
