#pragma once

namespace hunch::runtime {

/// Has a fault at one of compiled code's NullChecks go on at its handler. Any other fault goes to the handler that was
/// in place before. Process-wide; later calls do nothing.
void handleNullFaults();

} // namespace hunch::runtime
