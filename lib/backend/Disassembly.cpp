#include "backend/Disassembly.h"

#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/InterpreterFrame.h"

#include <fmt/format.h>
#include <llvm-c/Disassembler.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/TargetSelect.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

namespace hunch::backend {

namespace {

using Context = std::unique_ptr<void, decltype(&LLVMDisasmDispose)>;

Context openDisassembler() {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetDisassembler();
  });
  Context context(LLVMCreateDisasm(LLVM_HOST_TRIPLE, nullptr, 0, nullptr, nullptr), LLVMDisasmDispose);
  LLVMSetDisasmOptions(context.get(), LLVMDisassembler_Option_AsmPrinterVariant);
  LLVMSetDisasmOptions(context.get(), LLVMDisassembler_Option_PrintImmHex);
  return context;
}

/// By the offset of the instruction's last byte, except for an access that may fault, whose end is not recorded.
std::map<size_t, std::string> remarksOn(const runtime::CompiledCode& code) {
  std::map<size_t, std::string> remarks;
  for (const runtime::StackMap& site : code.stackMaps) {
    const runtime::EncodedState& state = code.states[site.state];
    if (state.frames.empty()) continue;
    std::string& remark = remarks[site.returnAddress - reinterpret_cast<uintptr_t>(code.entry) - 1];
    remark = state.frames.front().position.source();
    if (state.speculation) remark += " " + code.speculations[*state.speculation].name();
  }
  for (const runtime::BaselineCall& call : code.baselineCalls)
    if (call.position)
      remarks[call.returnOffset - 1] = runtime::CodePosition{code.version, call.position->bci}.source();
  for (const runtime::NullCheck& check : code.nullChecks)
    remarks[check.access] = fmt::format("on null, goes to {:#x}", check.handler);
  return remarks;
}

/// LLVM gives a jump's distance. This gives the offset that it leads to, as the listing counts.
std::string withAbsoluteTarget(llvm::StringRef text, size_t next) {
  const auto [mnemonic, operand] = text.split(' ');
  int64_t distance = 0;
  if ((!mnemonic.starts_with("j") && mnemonic != "call") || operand.getAsInteger(0, distance)) return text.str();
  return fmt::format("{} {:#x}", mnemonic.str(), distance + static_cast<int64_t>(next));
}

} // namespace

std::string disassemble(const runtime::CompiledCode& code) {
  const Context context = openDisassembler();
  const std::map<size_t, std::string> remarks = remarksOn(code);
  const std::span<uint8_t> bytes = code.memory.subspan(static_cast<const uint8_t*>(code.entry) - code.memory.data());
  std::string listing =
      fmt::format("code {}{} at tier {}", code.method().qualifiedName(), code.method().descriptor, code.tier);
  for (size_t offset = 0, length = 0; offset < bytes.size(); offset += length) {
    char buffer[128];
    length = LLVMDisasmInstruction(context.get(), &bytes[offset], bytes.size() - offset, offset, buffer, sizeof buffer);
    std::string text = length != 0 ? llvm::StringRef(buffer).trim().str() : fmt::format(".byte {:#x}", bytes[offset]);
    std::ranges::replace(text, '\t', ' ');
    length = std::max<size_t>(length, 1);
    text = withAbsoluteTarget(text, offset + length);
    const auto remark = remarks.lower_bound(offset);
    if (remark != remarks.end() && remark->first < offset + length)
      text = fmt::format("{:48} ; {}", text, remark->second);
    listing += fmt::format("\n{:#8x}  {}", offset, text);
  }
  return listing;
}

} // namespace hunch::backend
