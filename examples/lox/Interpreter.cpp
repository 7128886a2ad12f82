#include "Interpreter.h"

#include "Parser.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

namespace lox {

namespace {

hunch::EngineOptions optionsFor(const std::vector<std::string>& given) {
  // Lox takes several times Java's bytecode to say the same. A site that sees many shapes is nothing unusual.
  std::vector<std::string> flags = {"-XX:MaxInlineSize=100", "-XX:FreqInlineSize=600",
                                    "-XX:NodeCountInliningCutoff=2500", "-XX:-WarnOnGenericSites"};
  // Baseline code records each property's shape in a table, which makes it slow enough to leave early.
  flags.insert(flags.end(), {"-XX:Tier4MinInvocationThreshold=100", "-XX:Tier4CompileThreshold=3000"});
  flags.insert(flags.end(), given.begin(), given.end());
  return {.flags = flags};
}

/// The text with no byte order mark, and with LF for every line's end.
std::string clean(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string source;
  for (size_t i = 0; i < text.size(); ++i)
    if (text.substr(i, 2) != "\r\n") source += text[i] == '\r' ? '\n' : text[i];
  return source;
}

void printPlace(const std::string& path, std::string_view before) {
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
  std::fprintf(stderr, "  at %s:%td:%td\n", path.c_str(), std::ranges::count(before, '\n') + 1,
               std::ranges::count_if(line, startsCharacter) + 1);
}

void report(const hunch::GuestException& failure) {
  constexpr int kFramesOfClox = 64;
  const bool isOverflow = failure.className() == "java.lang.StackOverflowError";
  const char* message = isOverflow                                          ? "Stack overflow."
                        : failure.className() == "lox.Failure"              ? failure.message().c_str()
                        : dynamic_cast<const hunch::Interrupted*>(&failure) ? "Interrupted."
                                                                            : "Out of memory.";
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", message);
  // To clox, the function that did not fit on the stack was never entered.
  int index = isOverflow ? -1 : 0;
  for (const hunch::StackFrame& frame : failure.trace()) {
    const std::optional<Activation> activation = activationOf(frame);
    if (!activation || index++ < 0) continue;
    std::fprintf(stderr, "[line %d] in %s\n", activation->line, activation->name.c_str());
    if (isOverflow && index == kFramesOfClox) break;
  }
}

} // namespace

Interpreter::Interpreter(const std::vector<std::string>& flags, bool showsPlaces)
    : engine_(optionsFor(flags)), showsPlaces_(showsPlaces) {
  runtime::install(engine_);
  Unit unit{definitions_};
  const runtime::Global& clock = unit.global("clock");
  defineGlobals(unit);
  engine_.call<void>(clock.define, engine_.construct("lox/Clock"));
}

void Interpreter::defineGlobals(const Unit& unit) {
  std::vector<hunch::ClassFile> classes;
  classes.reserve(unit.newGlobals.size());
  for (const std::string& name : unit.newGlobals) classes.push_back(definitions_.globals.at(name).build());
  engine_.define(classes);
}

std::vector<hunch::MethodRef> Interpreter::define(const Function& script, const std::string& path,
                                                  hunch::ClassUnit& code) {
  Unit unit{definitions_, std::filesystem::path(path).filename()};
  try {
    std::vector<hunch::MethodRef> stretches = emitScript(unit, script);
    code.define(unit.classes);
    defineGlobals(unit);
    return stretches;
  } catch (const hunch::UsageError&) {
    for (const std::string& name : unit.newGlobals) definitions_.globals.erase(name);
    throw;
  }
}

Outcome Interpreter::run(std::string_view text, const std::string& path) {
  const std::string source = clean(text);
  Program program;
  const std::vector<CompileError> errors = Parser(source, program).parse();
  for (const auto& [message, offset] : errors) {
    std::fprintf(stderr, "%s\n", message.c_str());
    if (showsPlaces_) printPlace(path, std::string_view(source).substr(0, offset));
  }
  if (!errors.empty()) return Outcome::CompileError;
  inferNumbers(program);
  try {
    // It is dropped when the script ends. Its classes live on for as long as one of its functions is a value somewhere.
    hunch::ClassUnit code = engine_.newUnit();
    for (const hunch::MethodRef& stretch : define(program.functions.front(), path, code)) engine_.call<void>(stretch);
    return Outcome::Done;
  } catch (const hunch::GuestException& failure) {
    report(failure);
    return Outcome::RuntimeError;
  } catch (const hunch::UsageError& limit) {
    std::fprintf(stderr, "Error: %s\n", limit.what());
    return Outcome::CompileError;
  }
}

} // namespace lox
