#pragma once

#include "bytecode/Assembler.h"
#include "bytecode/ClassFile.h"

#include <gmock/gmock.h>

namespace hunch::bytecode {

using testing::ElementsAre;
using testing::HasSubstr;

template <class T, class E>
T must(Expected<T, E> result) {
  if (!result) fatal(result.error().message);
  return std::move(*result);
}

template <class T, class E>
std::string errorOf(const Expected<T, E>& result) {
  return result ? "no error" : result.error().message;
}

inline std::vector<uint8_t> bytesOf(std::string_view text) { return must(assemble(text, "T.hasm")).classes[0].bytes; }

inline ClassFile classOf(std::string_view text, const ReadOptions& options = {}) {
  return must(readClassFile(bytesOf(text), options));
}

/// The text of a class T with one static method, whose body starts on line 3 and has '|' for its line breaks.
inline std::string methodText(std::string_view descriptor, std::string body) {
  for (char& c : body) c = c == '|' ? '\n' : c;
  return ".class T\n.method static m" + std::string(descriptor) + "\n" + body + "\n.end\n";
}

inline std::string repeated(std::string_view text, int count) {
  std::string out;
  for (int i = 0; i < count; ++i) out += text;
  return out;
}

} // namespace hunch::bytecode
