#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace hunch::bytecode {

/// The bodies of the attributes that hold annotations (JVMS 4.7.16 to 4.7.22).
enum class AnnotationFormat : uint8_t { List, OnParameters, OnTypes, Value };

/// Replaces each index of a constant by what `renumber` gives for it. It stops where the bytes are malformed, which is
/// for reflection to report.
void renumberConstants(std::span<uint8_t> attribute, AnnotationFormat format,
                       const std::function<uint16_t(uint16_t)>& renumber);

} // namespace hunch::bytecode
