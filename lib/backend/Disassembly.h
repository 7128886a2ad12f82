#pragma once

#include <string>

namespace hunch::runtime {
struct CompiledCode;
}

namespace hunch::backend {

/// Lists the machine code of any tier. Each call says where it is in the source, and each trap which bet it settles.
std::string disassemble(const runtime::CompiledCode& code);

} // namespace hunch::backend
