#include "Interpreter.h"

#include "Emitter.h"
#include "Expander.h"
#include "Reader.h"

#include <filesystem>
#include <iostream>
#include <sstream>

namespace scheme {

namespace {

hunch::EngineOptions optionsFor(const std::vector<std::string>& given) {
  // Every primitive is a call, so Scheme takes several times Java's bytecode to say the same.
  std::vector<std::string> flags = {"-XX:+DeepRecursion", "-XX:MaxInlineSize=100", "-XX:FreqInlineSize=600",
                                    "-XX:-WarnOnGenericSites"};
  flags.insert(flags.end(), given.begin(), given.end());
  return {.flags = flags};
}

std::string messageOf(const hunch::GuestException& failure) {
  if (dynamic_cast<const hunch::Interrupted*>(&failure)) return "interrupted";
  if (failure.className() == "java.lang.StackOverflowError") return "the recursion is too deep for the memory";
  if (failure.className() == "java.lang.OutOfMemoryError") return "out of memory";
  return failure.message().empty() ? failure.className() : failure.message();
}

} // namespace

Interpreter::Interpreter(const std::vector<std::string>& flags, std::string file, bool isInteractive)
    : engine_(optionsFor(flags)), file_(std::move(file)), isInteractive_(isInteractive), globals_(isInteractive) {
  engine_.define(runtimeClasses());
  runForm_ = engine_.function("scheme/Continuation", "run");
}

bool Interpreter::run(const Datum& form) {
  return compileAndUse(form, [&](const hunch::Ref& procedure) {
    const hunch::Value result = runForm_.call(procedure);
    if (isInteractive_) engine_.call<void>("scheme/Printer", "show", result);
    if (form.startsWith("define") && form.items.size() > 1) {
      Global& global = globals_.named(form.target().text);
      // A continuation may have ended the form before the definition.
      global.isKnownDefined =
          static_cast<bool>(engine_.getStatic(global.field.owner.className(), global.field.name).as<hunch::Ref>());
    }
  });
}

bool Interpreter::repeat(const Datum& call, const hunch::BenchRequest& request) {
  flush();
  return compileAndUse(call,
                       [&](const hunch::Ref& procedure) { request.repeat([&] { return runForm_.call(procedure); }); });
}

bool Interpreter::compileAndUse(const Datum& form, const std::function<void(const hunch::Ref&)>& use) {
  try {
    Tree tree;
    const Lambda& lambda = Expander(tree, globals_).expandForm(form);
    defineNewGlobals();
    // It is dropped when the form ends. Its classes live on for as long as one of its procedures does.
    hunch::ClassUnit unit = engine_.newUnit();
    use(instantiate(lambda, std::filesystem::path(file_).filename(), unit));
    return true;
  } catch (const SyntaxError& error) {
    report(error.where, error.what());
  } catch (const hunch::GuestException& failure) {
    report(failure, form.where);
  } catch (const hunch::UsageError& limit) {
    report(form.where, limit.what());
  }
  return false;
}

hunch::Ref Interpreter::instantiate(const Lambda& form, const std::string& file, hunch::ClassUnit& unit) {
  const std::vector<hunch::ClassFile> classes = Unit(file).emit(form);
  unit.define(classes);
  return engine_.construct(classes[0].name);
}

void Interpreter::defineNewGlobals() {
  const std::vector<Global*> globals = globals_.takeNew();
  for (const Global* global : globals) engine_.define(global->build());
  for (Global* global : globals) {
    if (!global->isBuiltin) continue;
    std::istringstream source(wrapperOf(global->name));
    const Datum wrapper = Reader(source).read().value_or(Datum());
    Tree tree;
    hunch::ClassUnit unit = engine_.newUnit();
    runForm_.call(instantiate(Expander(tree, globals_).expandBuiltin(*global, wrapper), "", unit));
  }
}

void Interpreter::report(Position where, const std::string& message) {
  flush();
  std::cerr << file_ << ':' << where.line << ':' << where.column << ": error: " << message << '\n';
}

void Interpreter::report(const hunch::GuestException& failure, Position form) {
  constexpr size_t kMostCallers = 10;
  std::vector<Position> places;
  for (const hunch::StackFrame& frame : failure.trace())
    if (frame.line > 0 && !frame.file.empty() && places.size() <= kMostCallers)
      places.push_back({frame.line, frame.column});
  report(places.empty() ? form : places[0], messageOf(failure));
  for (size_t i = 1; i < places.size(); ++i)
    std::cerr << "  called from " << file_ << ':' << places[i].line << ':' << places[i].column << '\n';
}

} // namespace scheme
