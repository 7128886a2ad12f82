#pragma once

#include <llvm/ADT/StringRef.h>

// How the origins of nodes get through LLVM. Each instruction has its origin's number as the line of its debug
// location. No DWARF is made of those: a hook in the code generator writes the offsets at which the number changes into
// a section of the object file, together with whether the frame has been built there.

namespace llvm {
class AsmPrinter;
class Function;
} // namespace llvm

namespace hunch::runtime {
struct CodeMap;
}

namespace hunch::backend {

inline constexpr llvm::StringLiteral kCodeMapSection = ".hunch_code_map";

/// Has the function's code mapped, and gives it the subprogram that its debug locations need.
void trackOrigins(llvm::Function& function);

/// Adds the hook, which leaves other functions alone.
void addCodeMapWriter(llvm::AsmPrinter& printer);

void readCodeMap(llvm::StringRef section, runtime::CodeMap& map);

} // namespace hunch::backend
