#pragma once

#include "api/Entry.h"

namespace hunch::api {

/// As Engine::define.
void define(const Entry& entry, const std::vector<ClassFile>& classes);

} // namespace hunch::api
