#pragma once

#include "runtime/classes/Class.h"

namespace hunch::jdk {

/// Tells the event log where a new class came from, so that a report can tell libraries from the program. Of a lambda's
/// class it tells the line that makes the lambda.
void logDefinition(runtime::Thread& thread, const runtime::Class& type, std::string_view source);

} // namespace hunch::jdk
