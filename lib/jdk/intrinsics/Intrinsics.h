#pragma once

#include <string_view>

namespace hunch {
struct Flags;
} // namespace hunch

namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

/// Tells the compiler what it may assume of the class library. The library must have booted.
void addIntrinsics(codegen::Intrinsics& intrinsics, const Flags& flags);

/// Those that share their code with the natives of java.lang.Class.
void addClassIntrinsics(codegen::Intrinsics& intrinsics);

// Those that only some releases want.

/// For the questions about a class that its mirror has no field for.
void addMirrorQueries(codegen::Intrinsics& intrinsics);
/// StringUTF16.compress gives 0 for text that is not all Latin-1.
void addCompressionOfAllOrNothing(codegen::Intrinsics& intrinsics);
/// It gives the index of the first char that is not.
void addCompressionOfPrefix(codegen::Intrinsics& intrinsics);
/// The method of StringUTF16 that looks for a char in a range.
void addWideCharSearch(codegen::Intrinsics& intrinsics, std::string_view name);

} // namespace hunch::jdk
