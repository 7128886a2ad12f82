#pragma once

#include "api/Entry.h"

namespace hunch::api {

/// As Engine::define.
void define(const Entry& entry, const std::vector<ClassFile>& classes);

/// The same into any loader, which may be a unit that is to replace another. Returns the classes.
std::vector<runtime::Class*> define(const Entry& entry, const std::vector<ClassFile>& classes,
                                    runtime::ClassLoader& loader, const runtime::ClassLoader* replaced);

} // namespace hunch::api
