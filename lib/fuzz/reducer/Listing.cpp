#include "fuzz/reducer/Listing.h"

#include "bytecode/Descriptor.h"
#include "bytecode/Instruction.h"
#include "bytecode/MethodFlow.h"
#include "lab/Text.h"

#include <algorithm>
#include <set>

namespace hunch::fuzz {

namespace {

using Lines = std::vector<Line>;

/// The disassembler follows each instruction with "; BCI".
std::string_view withoutPosition(std::string_view line) {
  const size_t comment = line.rfind(" ; ");
  const bool hasOne =
      comment != std::string_view::npos && line.find_first_not_of("0123456789", comment + 3) == std::string_view::npos;
  return lab::trim(hasOne ? line.substr(0, comment) : line);
}

bool isLeftOut(std::string_view line) {
  constexpr std::string_view kPrefixes[] = {".version",
                                            ".platform",
                                            ".limit",
                                            ".line",
                                            ".var ",
                                            ".frame",
                                            ".source",
                                            ".signature",
                                            ".throws",
                                            ".classversion 49",
                                            ".super java/lang/Object"};
  return line.empty() || std::ranges::any_of(kPrefixes, [&](auto prefix) { return line.starts_with(prefix); });
}

/// The next line that is not a label.
size_t skipLabels(const Lines& lines, size_t index) {
  while (lines[index].isLabel()) ++index;
  return index;
}

/// Removes handlers that cover nothing, jumps to the next instruction and unused labels from the method at `first`.
void tidyMethod(Lines& lines, size_t first) {
  size_t end = first;
  while (lines[end].text != ".end") ++end;
  const auto instructionAt = [&](std::string_view label) {
    size_t index = first;
    while (index < end && !(lines[index].isLabel() && lines[index].text == std::string(label) + ":")) ++index;
    return skipLabels(lines, index);
  };
  std::set<std::string, std::less<>> used;
  for (size_t index = first + 1; index < end; ++index) {
    const std::vector<std::string_view> words = lines[index].words();
    const size_t count = words.size();
    const bool isIdle = words[0] == ".catch"
                            ? instructionAt(words[count - 5]) >= instructionAt(words[count - 3])
                            : words[0] == "goto" && instructionAt(words[1]) == skipLabels(lines, index + 1);
    if (isIdle)
      lines[index].text = ":"; // Goes with the unused labels.
    else if (!lines[index].isLabel())
      for (const std::string_view word : words) used.emplace(std::string(word) + ":");
  }
  const auto removed = std::ranges::remove_if(lines.begin() + first, lines.begin() + end, [&](const Line& line) {
    return line.isLabel() && !used.contains(line.text);
  });
  lines.erase(removed.begin(), removed.end());
}

std::vector<bytecode::SlotKind> valuesOnStack(const bytecode::MethodFlow& flow, uint32_t bci, size_t locals) {
  std::vector<bytecode::SlotKind> slots = flow.slotsAt(bci);
  slots.erase(slots.begin(), slots.begin() + locals);
  std::erase(slots, bytecode::SlotKind::Dead);
  return slots;
}

/// With no `.line` directives, the line numbers in the class files are indices into `lines`.
bool findStacks(Lines& lines) {
  std::string text;
  for (Line& line : lines) {
    text.append(line.text).append("\n");
    line.stack.reset();
  }
  Expected<bytecode::Assembly> program = bytecode::assemble(text, "Reduced.hasm");
  if (!program || program->mainClass.empty()) return false;
  for (bytecode::AssembledClass& type : program->classes) {
    const auto file = bytecode::readClassFile(std::move(type.bytes));
    if (!file) return false;
    for (const bytecode::MethodInfo& method : file->methods) {
      if (!method.code) continue;
      const Expected<bytecode::MethodFlow> flow = bytecode::analyzeFlow(*file, method);
      if (!flow) return false;
      for (const bytecode::LineNumber& entry : method.code->lines)
        if (Line& line = lines[entry.line - 1]; !line.stack && flow->isReachable(entry.start))
          line.stack = valuesOnStack(*flow, entry.start, method.code->maxLocals);
    }
  }
  return true;
}

} // namespace

std::vector<std::string_view> Line::words() const {
  std::vector<std::string_view> found;
  for (std::string_view rest = text; !rest.empty();) {
    found.push_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(found.back().size() + 1, rest.size()));
  }
  return found;
}

Expected<Listing> Listing::of(const bytecode::Assembly& program) {
  Listing listing;
  Lines& lines = listing.lines;
  lines = {{".version 1"},
           {program.platform == bytecode::Assembly::Platform::Jdk ? ".platform jdk" : ".platform bare"}};
  for (const bytecode::AssembledClass& type : program.classes) {
    const Expected<std::string> text = bytecode::disassemble(type.bytes);
    if (!text) return text.error();
    bool isInBraces = false;
    for (const std::string_view raw : lab::splitLines(*text)) {
      const std::string_view line = withoutPosition(lab::trim(raw));
      if (isInBraces)
        lines.back().text.append(" ").append(line);
      else if (!isLeftOut(line))
        lines.push_back({std::string(line)});
      isInBraces = line.ends_with('{') || (isInBraces && line != "}");
    }
  }
  if (lines.size() > UINT16_MAX) return Error{"the program has more than 65,535 lines"};
  if (!listing.analyze()) return Error{"the program has no main method, or does not verify"};
  return listing;
}

std::string Listing::text() const {
  std::string text;
  bool isInMethod = false;
  for (const Line& line : lines) {
    if (line.text == ".end") isInMethod = false;
    if (line.startsClass() || line.text.starts_with(".method ")) text += "\n";
    text.append(isInMethod && !line.isLabel() ? "    " : "").append(line.text).append("\n");
    isInMethod |= line.text.starts_with(".method ");
  }
  return text;
}

size_t Listing::countInstructions() const { return std::ranges::count_if(lines, &Line::isInstruction); }

size_t Listing::weight() const {
  size_t total = 0;
  for (const Line& line : lines) {
    const std::string_view text = line.text;
    const bool isTrivial = text.starts_with("pop") || text.starts_with("goto") || text.substr(1).starts_with("const_");
    if (line.isInstruction()) total += isTrivial ? 2 : text.find("switch {") != std::string_view::npos ? 8 : 7;
    if (text.starts_with('.')) total += line.words().size();
    // A parameter outweighs the pops that a few callers need once it is gone.
    if (text.starts_with(".method ")) total += 7 * bytecode::parameterSlotsOf(text.substr(text.rfind('(')));
  }
  return total;
}

bool Listing::analyze() {
  for (;;) {
    for (size_t index = 0; index < lines.size(); ++index)
      if (lines[index].text.starts_with(".method ")) tidyMethod(lines, index);
    if (!findStacks(lines)) return false;
    if (std::erase_if(lines, [](const Line& line) { return line.isInstruction() && !line.stack; }) == 0) return true;
  }
}

} // namespace hunch::fuzz
