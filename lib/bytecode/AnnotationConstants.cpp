#include "bytecode/AnnotationConstants.h"

#include <algorithm>

namespace hunch::bytecode {

namespace {

class Renumbering {
public:
  Renumbering(std::span<uint8_t> bytes, const std::function<uint16_t(uint16_t)>& renumber)
      : rest_(bytes), renumber_(renumber) {}

  void annotations(bool areOnTypes) {
    for (size_t left = number(2); left > 0 && !rest_.empty(); --left) {
      if (areOnTypes) skipTarget();
      annotation(0);
    }
  }

  void parameters() {
    for (size_t left = number(1); left > 0; --left) annotations(false);
  }

  void value(unsigned depth) {
    constexpr unsigned kDeepestNesting = 256;
    if (depth > kDeepestNesting) return skip(rest_.size());
    switch (number(1)) {
    case '@': return annotation(depth + 1);
    case '[':
      for (size_t left = number(2); left > 0 && !rest_.empty(); --left) value(depth + 1);
      return;
    case 'e': constant(); [[fallthrough]];
    default: return constant();
    }
  }

private:
  void skip(size_t bytes) { rest_ = rest_.subspan(std::min(bytes, rest_.size())); }

  size_t number(size_t bytes) {
    size_t read = 0;
    for (const uint8_t byte : rest_.first(std::min(bytes, rest_.size()))) read = (read << 8) | byte;
    skip(bytes);
    return read;
  }

  void constant() {
    const std::span<uint8_t> place = rest_;
    const auto index = static_cast<uint16_t>(number(2));
    if (place.size() < 2) return;
    const uint16_t changed = renumber_(index);
    place[0] = changed >> 8;
    place[1] = changed & 0xFF;
  }

  void annotation(unsigned depth) {
    constant();
    for (size_t left = number(2); left > 0 && !rest_.empty(); --left) {
      constant();
      value(depth);
    }
  }

  /// Only the targets outside code can occur: those of a class, a field and a method's declaration.
  void skipTarget() {
    const size_t type = number(1);
    const bool isEmpty = type >= 0x13 && type <= 0x15;
    skip(isEmpty ? 0 : type <= 0x01 || type == 0x16 ? 1 : 2);
    skip(2 * number(1));
  }

  std::span<uint8_t> rest_;
  const std::function<uint16_t(uint16_t)>& renumber_;
};

} // namespace

void renumberConstants(std::span<uint8_t> attribute, AnnotationFormat format,
                       const std::function<uint16_t(uint16_t)>& renumber) {
  Renumbering walk(attribute, renumber);
  switch (format) {
  case AnnotationFormat::List: return walk.annotations(false);
  case AnnotationFormat::OnTypes: return walk.annotations(true);
  case AnnotationFormat::OnParameters: return walk.parameters();
  case AnnotationFormat::Value: return walk.value(0);
  }
}

} // namespace hunch::bytecode
