#pragma once

#include "jdk/Guest.h"

#include <mutex>
#include <vector>

// java.lang.String. Narrow text is modified UTF-8, unless it says otherwise.
namespace hunch::jdk {

/// Reads a string in place, in either of its encodings. It goes stale at the next collection.
class StringView {
public:
  explicit StringView(const Object* string);

  int32_t length() const { return bytes_->length() >> coder_; }
  char16_t operator[](int32_t i) const { return coder_ ? bytes_->at<char16_t>(i) : bytes_->at<uint8_t>(i); }
  std::u16string substring(int32_t start, int32_t count) const;

private:
  const Array* bytes_;
  uint8_t coder_;
};

std::u16string charactersOf(const Object* string);
std::string textOf(const Object* string);

Object* newString(Thread& thread, std::u16string_view characters);
Object* newString(Thread& thread, std::string_view text);
Object* newStringOrNull(Thread& thread, std::string_view text); ///< Null for empty text.
Object* newInternedString(Thread& thread, std::string_view text);
/// For ASCII text only. Never collects or fails.
Object* newStringWithoutCollecting(Thread& thread, std::string_view text);
/// Decodes text that came from the operating system.
Object* newPlatformString(Thread& thread, const std::string& text);

/// The interned strings, held weakly. Only Running threads use it, and it never collects.
class StringTable {
public:
  Object* find(std::u16string_view characters);
  /// Returns the table's string with the same characters, which is `string` if there was none.
  Object* intern(Object* string);

  void visit(heap::RootVisitor& visitor);

private:
  /// Open addressing. An entry whose string has died keeps its hash, so that probes continue past it.
  struct Entry {
    Object* string = nullptr;
    uint32_t hash = 0; ///< 0 in an entry never used.
  };

  Entry& probe(std::u16string_view characters, uint32_t hash);
  void rebuild();

  std::mutex mutex_;
  std::vector<Entry> entries_ = std::vector<Entry>(4096);
  size_t used_ = 0;
};

} // namespace hunch::jdk
