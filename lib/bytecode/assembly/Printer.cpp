#include "bytecode/assembly/Printer.h"

#include "bytecode/ModifiedUtf8.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hunch::bytecode {
namespace {

bool isLowSurrogate(char16_t unit) { return (unit & 0xFC00) == 0xDC00; }

/// Controls, lone surrogates, and characters that editors hide or the lexer skips.
bool needsEscape(char16_t unit) {
  return unit < ' ' || (unit >= 0x7F && unit <= 0xA0) || (unit >= 0x2000 && unit <= 0x200F) ||
         (unit >= 0x2028 && unit <= 0x202F) || (unit >= 0xD800 && unit <= 0xDFFF) || unit == 0xFEFF || unit >= 0xFFFE;
}

bool isPlainWord(std::string_view text) {
  if (text.empty() || startsComment(text) || text == "none" || text == "any") return false;
  if (text.find_first_of(kPunctuation) != std::string_view::npos ||
      text.find_first_of(" ,\"") != std::string_view::npos)
    return false;
  return std::ranges::count(kFlagWords, text, &FlagWord::word) == 0 &&
         std::ranges::none_of(decodeModifiedUtf8(text), needsEscape);
}

template <class Bits, class Number>
std::string floatingLiteral(Number value, std::string_view type, std::string_view suffix) {
  const auto bits = std::bit_cast<Bits>(value);
  if (bits == std::bit_cast<Bits>(std::numeric_limits<Number>::quiet_NaN())) return fmt::format("NaN{}", suffix);
  if (std::isnan(value)) return fmt::format("{}bits {:#x}", type, bits);
  if (std::isinf(value)) return fmt::format("{}Infinity{}", value < 0 ? "-" : "", suffix);
  const std::string digits = fmt::format("{}", value);
  return fmt::format("{}{}{}", digits, digits.find_first_of(".e") == std::string::npos ? ".0" : "", suffix);
}

} // namespace

void Printer::fail(std::string message) {
  if (!failed()) error_ = Error{toStandardUtf8(classFile_.name) + ": " + std::move(message)};
}

Expected<std::string> Printer::finish() && {
  if (failed()) return *error_;
  return toStandardUtf8(text_);
}

std::string Printer::quoted(std::string_view text) {
  const std::u16string units = decodeModifiedUtf8(text);
  std::string out = "\"";
  for (size_t i = 0; i < units.size(); ++i) {
    const char16_t unit = units[i];
    if (const size_t escape = std::u16string_view(u"\n\r\t\"\\").find(unit); escape != std::u16string_view::npos)
      out += {'\\', R"(nrt"\)"[escape]};
    else if ((unit & 0xFC00) == 0xD800 && isLowSurrogate(units[i + 1]))
      out += encodeModifiedUtf8({&units[i++], 2});
    else if (needsEscape(unit))
      out += fmt::format("\\u{:04x}", static_cast<uint16_t>(unit));
    else
      out += encodeModifiedUtf8({&unit, 1});
  }
  return out + '"';
}

std::string Printer::name(std::string_view text) { return isPlainWord(text) ? std::string(text) : quoted(text); }

std::string Printer::method(std::string_view name, std::string_view descriptor) {
  std::string word = fmt::format("{}{}", name, descriptor);
  if (name.find('(') == std::string_view::npos && isPlainWord(word)) return word;
  return quoted(name) + " " + Printer::name(descriptor);
}

std::string Printer::flags(AccessFlags flags, FlagOwners owner) {
  std::string out;
  for (const FlagWord& flag : kFlagWords)
    if ((flag.owners & owner) != 0 && flags.hasAny(flag.bit)) out += fmt::format("{} ", flag.word);
  return out;
}

std::string Printer::classList(std::span<const uint16_t> indices) const {
  std::string out;
  for (const uint16_t index : indices) out += " " + className(index);
  return out;
}

std::string Printer::member(uint32_t index, bool eitherKind) const {
  const MemberRef member = pool().memberRef(index);
  const std::string qualified = fmt::format("{}.{}", member.className, member.name);
  if (pool().tag(index) == ConstantTag::Fieldref) return name(qualified) + " " + name(member.descriptor);
  return (eitherKind && pool().tag(index) == ConstantTag::InterfaceMethodref ? "interface " : "") +
         method(qualified, member.descriptor);
}

std::string Printer::methodHandle(uint32_t index) const {
  const auto [kind, target] = pool().methodHandle(index);
  return fmt::format("{} {}", kReferenceKindWords[static_cast<size_t>(kind) - 1],
                     member(target, kind != ReferenceKind::InvokeInterface));
}

std::string Printer::loadable(uint32_t index) const {
  switch (pool().tag(index)) {
  case ConstantTag::Integer: return fmt::format("{}", pool().intValue(index));
  case ConstantTag::Long: return fmt::format("{}L", pool().longValue(index));
  case ConstantTag::Float: return floatingLiteral<uint32_t>(pool().floatValue(index), "float", "f");
  case ConstantTag::Double: return floatingLiteral<uint64_t>(pool().doubleValue(index), "double", "");
  case ConstantTag::String: return quoted(pool().string(index));
  case ConstantTag::Class: return "class " + className(index);
  case ConstantTag::MethodType: return "methodtype " + name(pool().methodType(index));
  case ConstantTag::MethodHandle: return "methodhandle " + methodHandle(index);
  case ConstantTag::Dynamic: {
    const DynamicRef constant = pool().dynamic(index);
    return fmt::format("dynamic {} {} b{}", name(constant.name), name(constant.descriptor), constant.bootstrapIndex);
  }
  default: fatal("the constant is not loadable");
  }
}

uint8_t AttributeCursor::u1() {
  if (rest_.empty()) {
    fail();
    return 0;
  }
  const uint8_t byte = rest_.front();
  rest_ = rest_.subspan(1);
  return byte;
}

uint16_t AttributeCursor::u2() {
  const uint8_t high = u1();
  return static_cast<uint16_t>(high << 8 | u1());
}

uint16_t AttributeCursor::constant(ConstantTag tag) {
  const uint16_t index = u2();
  if (printer_.pool().tag(index) == tag) return index;
  fail();
  return 0;
}

} // namespace hunch::bytecode
