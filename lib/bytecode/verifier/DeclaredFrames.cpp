#include "bytecode/verifier/DeclaredFrames.h"

#include "bytecode/Descriptor.h"
#include "bytecode/assembly/Syntax.h"
#include "bytecode/verifier/TypeTable.h"

namespace hunch::bytecode {
namespace {

/// A frame of one byte repeats all the locals, so a small table can stand for billions of them.
constexpr size_t kMaxItems = 1 << 22;
constexpr uint32_t kFrameTypeDouble = 3;
constexpr uint32_t kFrameTypeLong = 4;

struct Item {
  uint32_t slots = 1;
  std::string_view className; ///< Empty unless it is an initialized reference of a known class.
};

std::vector<DeclaredReference> referencesIn(const std::vector<Item>& items) {
  std::vector<DeclaredReference> references;
  uint32_t slot = 0;
  for (const Item& item : items) {
    if (!item.className.empty()) references.push_back({slot, dimensionsOf(item.className)});
    slot += item.slots;
  }
  return references;
}

class TableReader {
public:
  TableReader(const ClassFile& classFile, const MethodInfo& method)
      : pool_(classFile.pool), rest_(method.code->stackMapTable) {
    if (!method.flags.isStatic()) locals_.emplace_back();
    forEachParameter(method.descriptor, [&](std::string_view parameter) {
      const BasicType type = basicTypeOf(parameter);
      locals_.push_back({slotCount(type), type == BasicType::Reference ? classNameOfDescriptor(parameter) : ""});
    });
  }

  DeclaredFrames read() {
    DeclaredFrames frames;
    size_t itemCount = 0;
    for (uint32_t left = readNumber(2), earliest = 0; left > 0 && !hasFailed_; --left) {
      const uint32_t kind = readNumber(1);
      const uint32_t bci = earliest + (kind < kFrameReserved ? kind % kFrameShortOneItem : readNumber(2));
      earliest = bci + 1;
      const std::vector<Item> stack = readFrame(kind);
      frames[bci] = {referencesIn(locals_), referencesIn(stack)};
      itemCount += locals_.size() + stack.size();
      hasFailed_ |= itemCount > kMaxItems;
    }
    return hasFailed_ ? DeclaredFrames() : frames;
  }

private:
  uint32_t readNumber(size_t bytes) {
    hasFailed_ |= rest_.size() < bytes;
    if (hasFailed_) return 0;
    const uint32_t number = bytes == 1 ? rest_[0] : readU2(rest_.data());
    rest_ = rest_.subspan(bytes);
    return number;
  }

  void readItems(uint32_t count, std::vector<Item>& items) {
    for (; count > 0 && !hasFailed_; --count) {
      const uint32_t tag = readNumber(1);
      const uint32_t operand = tag == kFrameTypeClass || tag == kFrameTypeNew ? readNumber(2) : 0;
      const bool isClass = tag == kFrameTypeClass && pool_.tag(operand) == ConstantTag::Class;
      items.push_back(
          {tag == kFrameTypeDouble || tag == kFrameTypeLong ? 2U : 1U, isClass ? pool_.className(operand) : ""});
    }
  }

  /// Updates the locals, and returns the stack.
  std::vector<Item> readFrame(uint32_t kind) {
    std::vector<Item> stack;
    if (kind == kFrameFull) {
      locals_.clear();
      readItems(readNumber(2), locals_);
      readItems(readNumber(2), stack);
    } else if (kind >= kFrameSame) {
      readItems(kind - kFrameSame, locals_);
    } else if (kind > kFrameOneItem) {
      locals_.resize(locals_.size() - std::min<size_t>(locals_.size(), kFrameSame - kind));
    } else if (kind >= kFrameShortOneItem) {
      readItems(1, stack);
    }
    return stack;
  }

  const ConstantPool& pool_;
  ByteSpan rest_;
  std::vector<Item> locals_;
  bool hasFailed_ = false;
};

} // namespace

DeclaredFrames readDeclaredFrames(const ClassFile& classFile, const MethodInfo& method) {
  return TableReader(classFile, method).read();
}

} // namespace hunch::bytecode
