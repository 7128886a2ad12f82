#include "bytecode/ConstantPoolBuilder.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::bytecode {
namespace {

bool takesTwoIndices(ConstantTag tag) { return tag == ConstantTag::Long || tag == ConstantTag::Double; }

} // namespace

ConstantPoolBuilder::ConstantPoolBuilder(std::vector<uint16_t> first) : first_(std::move(first)) {
  std::ranges::sort(first_);
  first_.erase(std::unique(first_.begin(), first_.end()), first_.end());
}

uint16_t ConstantPoolBuilder::utf8(std::string_view text) {
  if (text.size() > UINT16_MAX) {
    error_ = Error{fmt::format("a string takes {} bytes, but a constant can have at most 65535", text.size())};
    return 0;
  }
  std::vector<uint8_t> body;
  appendU2(body, text.size());
  body.insert(body.end(), text.begin(), text.end());
  return add(ConstantTag::Utf8, body);
}

uint16_t ConstantPoolBuilder::methodHandle(ReferenceKind kind, uint16_t member) {
  std::vector<uint8_t> body{static_cast<uint8_t>(kind)};
  appendU2(body, member);
  return add(ConstantTag::MethodHandle, body);
}

uint16_t ConstantPoolBuilder::number(ConstantTag tag, uint64_t bits) {
  std::vector<uint8_t> body;
  if (takesTwoIndices(tag)) appendU4(body, bits >> 32);
  appendU4(body, bits);
  return add(tag, body);
}

uint16_t ConstantPoolBuilder::link(ConstantTag tag, std::initializer_list<uint16_t> fields) {
  std::vector<uint8_t> body;
  for (const uint16_t field : fields) appendU2(body, field);
  return add(tag, body);
}

uint16_t ConstantPoolBuilder::add(ConstantTag tag, ByteSpan body) {
  std::string encoding(1, static_cast<char>(tag));
  encoding.append(body.begin(), body.end());
  if (const auto known = indices_.find(encoding); known != indices_.end()) return known->second;
  const uint32_t ordinal = size_;
  size_ += takesTwoIndices(tag) ? 2 : 1;
  if (size_ > UINT16_MAX) {
    error_ = Error{"a class can have at most 65534 constants"};
    return 0;
  }
  const auto moved = std::ranges::lower_bound(first_, ordinal);
  const bool comesFirst = moved != first_.end() && *moved == ordinal;
  const auto index =
      static_cast<uint16_t>(comesFirst ? 1 + (moved - first_.begin()) : ordinal + (first_.end() - moved));
  indices_.emplace(std::move(encoding), index);
  return index;
}

Expected<ConstantPool> ConstantPoolBuilder::write(std::vector<uint8_t>& out) const {
  if (error_) return *error_;
  HUNCH_CHECK(first_.empty() || first_.back() < size_, "the second pass added fewer constants than the first");
  std::vector<std::string_view> encodings(size_);
  for (const auto& [encoding, index] : indices_) encodings[index] = encoding;
  std::vector<uint32_t> offsets(size_);
  appendU2(out, size_);
  for (uint32_t i = 1; i < size_; ++i) {
    if (!encodings[i].empty()) offsets[i] = static_cast<uint32_t>(out.size());
    out.insert(out.end(), encodings[i].begin(), encodings[i].end());
  }
  return ConstantPool(out.data(), std::move(offsets));
}

} // namespace hunch::bytecode
