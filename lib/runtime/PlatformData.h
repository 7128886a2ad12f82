#pragma once

namespace hunch::runtime {

/// The base of what a platform, or whoever supplies a native method, attaches to one of the runtime's objects. The
/// runtime never looks inside.
struct PlatformData {};

} // namespace hunch::runtime
