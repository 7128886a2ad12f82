#include "backend/DebuggerSymbols.h"

#include "backend/x86_64/SymbolFile.h"

#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>

#include <mutex>

// gdb knows these two by name, and LLVM defines them.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" jit_descriptor __jit_debug_descriptor;
extern "C" void __jit_debug_register_code();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace hunch::backend {

namespace {

/// The process has one list for all its engines.
std::mutex listLock;

} // namespace

/// Is in gdb's list while it exists. Its callers hold the lock.
class DebuggerSymbols::Entry {
public:
  explicit Entry(std::string file)
      : file_(std::move(file)), link_{__jit_debug_descriptor.first_entry, nullptr, file_.data(), file_.size()} {
    if (link_.next_entry) link_.next_entry->prev_entry = &link_;
    __jit_debug_descriptor.first_entry = &link_;
    announce(JIT_REGISTER_FN);
  }
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() {
    if (link_.next_entry) link_.next_entry->prev_entry = link_.prev_entry;
    (link_.prev_entry ? link_.prev_entry->next_entry : __jit_debug_descriptor.first_entry) = link_.next_entry;
    announce(JIT_UNREGISTER_FN);
  }

private:
  void announce(jit_actions_t action) {
    __jit_debug_descriptor.relevant_entry = &link_;
    __jit_debug_descriptor.action_flag = action;
    __jit_debug_register_code();
  }

  const std::string file_;
  jit_code_entry link_;
};

DebuggerSymbols::DebuggerSymbols() = default;

DebuggerSymbols::~DebuggerSymbols() {
  const std::lock_guard lock(listLock);
  entries_.clear();
}

void DebuggerSymbols::add(std::string_view name, std::span<const uint8_t> code) {
  const std::lock_guard lock(listLock);
  entries_[code.data()] = std::make_unique<Entry>(makeSymbolFile(name, code));
}

void DebuggerSymbols::remove(const uint8_t* start) {
  const std::lock_guard lock(listLock);
  entries_.erase(start);
}

} // namespace hunch::backend
