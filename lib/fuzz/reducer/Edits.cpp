#include "fuzz/reducer/Edits.h"

#include "bytecode/Descriptor.h"
#include "bytecode/Opcodes.h"

#include <fmt/format.h>

#include <algorithm>

namespace hunch::fuzz {

namespace {

using bytecode::SlotKind;
using Lines = std::vector<Line>;
using Programs = std::vector<Listing>;
using Stack = std::vector<SlotKind>;

constexpr size_t kNone = std::string::npos;
constexpr size_t kLongestWindow = 6;

char prefixOf(SlotKind kind) { return "?iflda"[static_cast<size_t>(kind)]; }

/// The fewest instructions that turn one stack into another, with `filler` for each number that is missing.
Lines adapt(const Stack& from, const Stack& to, size_t kept = SIZE_MAX, int filler = 0) {
  kept = std::min<size_t>(kept, std::ranges::mismatch(from, to).in1 - from.begin());
  Lines lines;
  for (size_t index = from.size(); index > kept; --index)
    lines.push_back({bytecode::slotCount(from[index - 1]) == 2 ? "pop2" : "pop"});
  for (const SlotKind kind : std::span(to).subspan(kept))
    lines.push_back({kind == SlotKind::Reference ? "aconst_null" : fmt::format("{}const_{}", prefixOf(kind), filler)});
  return lines;
}

/// Keeps the labels among the lines that are replaced, after what replaces them.
Listing replaceCode(const Listing& program, size_t first, size_t end, Lines replacement) {
  for (size_t index = first; index < end; ++index)
    if (!program.lines[index].isInstruction()) replacement.push_back(program.lines[index]);
  Listing edited = program;
  edited.lines.erase(edited.lines.begin() + first, edited.lines.begin() + end);
  edited.lines.insert(edited.lines.begin() + first, replacement.begin(), replacement.end());
  return edited;
}

Listing without(Listing program, size_t first, size_t end) {
  program.lines.erase(program.lines.begin() + first, program.lines.begin() + end);
  return program;
}

size_t endOfMethod(const Listing& program, size_t line) {
  while (program.lines[line].text != ".end") ++line;
  return line;
}

/// The later instructions of the same method.
std::vector<size_t> instructionsAfter(const Listing& program, size_t line) {
  std::vector<size_t> found;
  for (size_t index = line + 1, end = endOfMethod(program, line); index < end; ++index)
    if (program.lines[index].isInstruction()) found.push_back(index);
  return found;
}

/// Where `name` stands whole, as a class's or a member's name does in a reference or a descriptor.
size_t findName(std::string_view text, std::string_view name, size_t from = 0) {
  for (size_t at = text.find(name, from); at != kNone; at = text.find(name, at + 1)) {
    const char before = at == 0 ? ' ' : text[at - 1];
    const char after = at + name.size() == text.size() ? ' ' : text[at + name.size()];
    if (before == 'L' ? after == ';' : (before == ' ' || before == '.') && (after == ' ' || after == '.')) return at;
  }
  return kNone;
}

size_t countMentions(const Listing& program, std::string_view name, std::string_view linePrefix = "") {
  return std::ranges::count_if(program.lines, [&](const Line& line) {
    return line.text.starts_with(linePrefix) && findName(line.text, name) != kNone;
  });
}

/// Removes a class, and has what mentions it use its superclass.
Programs removeClass(const Listing& program, size_t line) {
  if (!program.lines[line].startsClass()) return {};
  const std::string name(program.lines[line].words().back());
  std::string super = "java/lang/Object";
  size_t end = line + 1;
  for (; end < program.lines.size() && !program.lines[end].startsClass(); ++end)
    if (program.lines[end].text.starts_with(".super ")) super = program.lines[end].words().back();
  Listing edited = without(program, line, end);
  for (Line& other : edited.lines)
    for (size_t at = 0; (at = findName(other.text, name, at)) != kNone; at += super.size())
      other.text.replace(at, name.size(), super);
  return {edited};
}

/// Removes a method that nothing names or that another class has too, or else empties it.
Programs removeMethod(const Listing& program, size_t line) {
  if (!program.lines[line].text.starts_with(".method ")) return {};
  const std::string_view signature = program.lines[line].words().back();
  const size_t end = endOfMethod(program, line);
  Programs programs;
  if (countMentions(program, signature) == 1 || countMentions(program, signature, ".method ") > 1)
    programs.push_back(without(program, line, end + 1));
  const SlotKind result = bytecode::slotKindOf(signature.substr(signature.rfind(')') + 1));
  Lines body = result == SlotKind::Dead ? Lines() : adapt({}, {result});
  body.push_back({result == SlotKind::Dead ? "return" : fmt::format("{}return", prefixOf(result))});
  Listing& emptied = programs.emplace_back(without(program, line + 1, end));
  emptied.lines.insert(emptied.lines.begin() + line + 1, body.begin(), body.end());
  return programs;
}

/// Removes a handler, an unused field, another directive, or a modifier.
Programs removeDirective(const Listing& program, size_t line) {
  const Line& directive = program.lines[line];
  const std::vector<std::string_view> words = directive.words();
  Programs programs;
  const bool isStructural = directive.startsClass() || words[0] == ".method" || words[0] == ".end" ||
                            words[0] == ".version" || words[0] == ".platform";
  if (!directive.text.starts_with('.')) return {};
  if (words[0] == ".field"
          ? countMentions(program, words[words.size() - 2]) == countMentions(program, words[words.size() - 2], ".field")
          : !isStructural)
    programs.push_back(without(program, line, line + 1));
  for (const std::string_view modifier : {" synchronized", " volatile"})
    if (const size_t at = directive.text.find(modifier); at != kNone)
      programs.emplace_back(program).lines[line].text.erase(at, modifier.size());
  return programs;
}

/// Removes code after which the stack is as it was: half of all that follows, a quarter, and so on.
Programs removeStatements(const Listing& program, size_t line) {
  const std::optional<Stack>& stack = program.lines[line].stack;
  if (!stack) return {};
  std::vector<size_t> ends;
  for (const size_t index : instructionsAfter(program, line)) {
    if (program.lines[index].stack->size() < stack->size()) break;
    if (program.lines[index].stack == stack) ends.push_back(index);
  }
  Programs programs;
  for (size_t count = ends.size(); count > 0; count = count <= 3 ? count - 1 : count / 2)
    programs.push_back(replaceCode(program, line, ends[count - 1], {}));
  return programs;
}

Programs removeWholeStatements(const Listing& program, size_t line) {
  return program.lines[line].stack == Stack() ? removeStatements(program, line) : Programs();
}

/// Puts a constant in place of the code that pushes one value.
Programs replaceExpression(const Listing& program, size_t line) {
  const std::optional<Stack>& stack = program.lines[line].stack;
  if (!stack) return {};
  size_t end = 0;
  for (const size_t index : instructionsAfter(program, line)) {
    if (program.lines[index].stack->size() <= stack->size()) break;
    if (program.lines[index].stack->size() == stack->size() + 1) end = index;
  }
  if (end == 0) return {};
  Programs programs;
  for (const int filler : {0, 1})
    programs.push_back(replaceCode(program, line, end, adapt(*stack, *program.lines[end].stack, SIZE_MAX, filler)));
  return programs;
}

/// Makes a branch or a switch go one way.
Programs decideBranch(const Listing& program, size_t line) {
  const Line& branch = program.lines[line];
  if (!branch.stack) return {};
  const std::vector<std::string_view> words = branch.words();
  const std::optional<bytecode::Opcode> opcode = bytecode::opcodeNamed(words[0]);
  if (!opcode || !(bytecode::isConditionalBranch(*opcode) || bytecode::isSwitch(*opcode))) return {};
  const Stack after(branch.stack->begin(), branch.stack->end() - bytecode::infoOf(*opcode).stackEffect.find('>'));
  const Lines pops = adapt(*branch.stack, after);
  Programs programs = {replaceCode(program, line, line + 1, pops)};
  for (const std::string_view word : words) {
    if (!word.starts_with('L')) continue;
    Lines jump = pops;
    jump.push_back({fmt::format("goto {}", word)});
    programs.push_back(replaceCode(program, line, line + 1, jump));
  }
  return programs;
}

/// Removes a few instructions of any kind, and mends the stack.
Programs removeWindow(const Listing& program, size_t line) {
  const std::optional<Stack>& stack = program.lines[line].stack;
  if (!stack) return {};
  std::vector<size_t> ends = instructionsAfter(program, line);
  ends.resize(std::min(ends.size(), kLongestWindow));
  Programs programs;
  for (size_t count = ends.size(); count > 0; --count) {
    const Lines mending = adapt(*stack, *program.lines[ends[count - 1]].stack);
    if (mending.size() < count || count == 1) programs.push_back(replaceCode(program, line, ends[count - 1], mending));
  }
  return programs;
}

/// Removes a value that waits beneath other code only to be dropped or combined: its push, and its one use.
Programs removeOperand(const Listing& program, size_t line) {
  const std::optional<Stack>& stack = program.lines[line].stack;
  const std::vector<size_t> later = stack ? instructionsAfter(program, line) : std::vector<size_t>();
  if (later.empty() || program.lines[later[0]].stack->size() != stack->size() + 1) return {};
  Programs programs;
  for (size_t index = 1; index + 1 < later.size() && programs.size() < 2; ++index) {
    const size_t depth = program.lines[later[index + 1]].stack->size();
    if (depth <= stack->size() + 1 && depth < program.lines[later[index]].stack->size())
      programs.push_back(without(without(program, later[index], later[index] + 1), line, line + 1));
    if (depth <= stack->size()) break;
  }
  return programs;
}

/// Removes a push that is never used, or a shuffle along with as many of the pops after it as it takes.
Programs removeSurplus(const Listing& program, size_t line) {
  const std::optional<Stack>& stack = program.lines[line].stack;
  const std::vector<size_t> later = stack ? instructionsAfter(program, line) : std::vector<size_t>();
  if (later.empty() || program.lines[later[0]].stack->size() < stack->size()) return {};
  Programs programs = {without(program, line, line + 1)};
  size_t surplus = program.lines[later[0]].stack->size() - stack->size();
  Listing balanced = programs[0];
  for (size_t removed = 1; const size_t index : later) {
    if (surplus == 0) break;
    if (!program.lines[index].text.starts_with("pop")) continue;
    balanced = without(std::move(balanced), index - removed, index - removed + 1);
    ++removed;
    if (--surplus == 0) programs.push_back(balanced);
  }
  return programs;
}

/// Removes a method's last parameter, and has each caller drop the argument.
Programs removeParameter(const Listing& program, size_t line) {
  if (!program.lines[line].text.starts_with(".method ")) return {};
  const std::string signature(program.lines[line].words().back());
  std::string_view last;
  bytecode::forEachParameter(std::string_view(signature).substr(signature.find('(')),
                             [&](std::string_view type) { last = type; });
  if (last.empty()) return {};
  const std::string shorter = std::string(signature).erase(last.data() - signature.data(), last.size());
  Listing edited;
  for (Line other : program.lines) {
    if (const size_t at = findName(other.text, signature); at != kNone) {
      if (other.isInstruction()) edited.lines.push_back(adapt({bytecode::slotKindOf(last)}, {})[0]);
      other.text.replace(at, signature.size(), shorter);
    }
    edited.lines.push_back(std::move(other));
  }
  return {edited};
}

constexpr Edit kEdits[] = {removeClass,       removeMethod,     removeWholeStatements, decideBranch,
                           replaceExpression, removeStatements, removeDirective,       removeOperand,
                           removeWindow,      removeSurplus,    removeParameter};

} // namespace

std::span<const Edit> allEdits() { return kEdits; }

} // namespace hunch::fuzz
