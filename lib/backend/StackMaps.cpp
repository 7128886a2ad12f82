#include "backend/StackMaps.h"

#include "runtime/code/CompiledCode.h"
#include "runtime/faults/NullFaults.h"

#include "backend/CodeMapping.h"
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/FaultMapParser.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Object/StackMapParser.h>

namespace hunch::backend {

namespace {

using Parser = llvm::StackMapParser<llvm::endianness::little>;
using Kind = Parser::LocationKind;
using runtime::Location;
using runtime::StackSlot;

constexpr uint16_t kDwarfRbp = 6;
constexpr uint16_t kDwarfRsp = 7;

/// A statepoint's record starts with its convention, its flags and the length of its state. Pairs of a base and a
/// derived pointer follow the state.
constexpr unsigned kStateLengthIndex = 2;

StackSlot slotOf(const Parser::LocationAccessor& location, int32_t displacement = 0) {
  const uint16_t base = location.getDwarfRegNum();
  HUNCH_CHECK(location.getKind() == Kind::Indirect && (base == kDwarfRbp || base == kDwarfRsp),
              "a stack map has a value that is not in the frame");
  return {location.getOffset() + displacement, base == kDwarfRbp};
}

bool isConstant(const Parser::LocationAccessor& location) {
  return location.getKind() == Kind::Constant || location.getKind() == Kind::ConstantIndex;
}

Location readOperand(const Parser& parser, const Parser::LocationAccessor& source, runtime::CompiledCode& code) {
  Location location{.bytes = static_cast<uint8_t>(source.getSizeInBytes())};
  if (isConstant(source)) {
    location.kind = Location::Kind::Constant;
    location.index = code.constants.size();
    code.constants.push_back(source.getKind() == Kind::Constant
                                 ? static_cast<int32_t>(source.getSmallConstant())
                                 : parser.getConstant(source.getConstantIndex()).getValue());
  } else if (source.getKind() == Kind::Register) {
    location.kind = Location::Kind::Register;
    location.index = source.getDwarfRegNum();
  } else {
    location.kind = Location::Kind::Stack;
    location.slot = slotOf(source);
  }
  return location;
}

struct Pointers {
  llvm::SmallVector<StackSlot, 16> references;
  llvm::SmallVector<runtime::DerivedPointer> derived;
};

void readPointers(const Parser::LocationAccessor& base, const Parser::LocationAccessor& derived, Pointers& site) {
  if (isConstant(base) || isConstant(derived)) return;
  // A vector of references takes several words, and any slot may be listed more than once.
  for (unsigned offset = 0; offset < derived.getSizeInBytes(); offset += sizeof(void*)) {
    const StackSlot baseSlot = slotOf(base, static_cast<int32_t>(offset % base.getSizeInBytes()));
    const StackSlot slot = slotOf(derived, static_cast<int32_t>(offset));
    if (!llvm::is_contained(site.references, baseSlot)) site.references.push_back(baseSlot);
    const auto isListed = [&](const runtime::DerivedPointer& pointer) { return pointer.slot == slot; };
    if (slot != baseSlot && llvm::none_of(site.derived, isListed)) site.derived.push_back({slot, baseSlot});
  }
}

void readSection(llvm::StringRef bytes, runtime::CompiledCode& code) {
  const Parser parser(llvm::arrayRefFromStringRef(bytes));
  code.stackMaps.reserve(parser.getNumRecords());
  for (const Parser::RecordAccessor& record : parser.records()) {
    unsigned next = kStateLengthIndex + 1;
    const unsigned stateEnd = next + record.getLocation(kStateLengthIndex).getSmallConstant();
    llvm::SmallVector<Location, 32> operands;
    for (; next < stateEnd; ++next) operands.push_back(readOperand(parser, record.getLocation(next), code));
    Pointers pointers;
    for (; next + 1 < record.getNumLocations(); next += 2)
      readPointers(record.getLocation(next), record.getLocation(next + 1), pointers);
    code.stackMaps.emplace_back(record.getInstructionOffset(), record.getID(), code.keep(operands),
                                code.keep(pointers.references), code.keep(pointers.derived));
  }
  llvm::sort(code.stackMaps, [](const auto& a, const auto& b) { return a.returnAddress < b.returnAddress; });
}

void readNullChecks(llvm::StringRef bytes, runtime::CompiledCode& code) {
  const auto function = llvm::FaultMapParser(bytes.bytes_begin(), bytes.bytes_end()).getFirstFunctionInfo();
  for (uint32_t i = 0; i < function.getNumFaultingPCs(); ++i) {
    const auto fault = function.getFunctionFaultInfoAt(i);
    code.nullChecks.push_back({fault.getFaultingPCOffset(), fault.getHandlerPCOffset()});
  }
  runtime::handleNullFaults();
}

} // namespace

Expected<void> readStackMaps(llvm::MemoryBufferRef object, runtime::CompiledCode& code) {
  auto file = llvm::object::ObjectFile::createObjectFile(object);
  if (!file) return Error{llvm::toString(file.takeError())};
  for (const llvm::object::SectionRef& section : (*file)->sections()) {
    const llvm::StringRef name = llvm::cantFail(section.getName());
    if (name == ".llvm_stackmaps") readSection(llvm::cantFail(section.getContents()), code);
    if (name == kCodeMapSection) readCodeMap(llvm::cantFail(section.getContents()), code.map);
    if (name == ".llvm_faultmaps") readNullChecks(llvm::cantFail(section.getContents()), code);
  }
  return {};
}

} // namespace hunch::backend
