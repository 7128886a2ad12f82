#pragma once

#include "bytecode/assembly/Parser.h"
#include "ir/Payload.h"
#include "runtime/classes/Class.h"
#include "runtime/code/Speculation.h"

#include <unordered_map>

namespace hunch::ir {

/// Of a state, or of the path of a bet. Passes recurse over a chain of frames.
inline constexpr size_t kMaxFrames = 1000;

/// Reads the names in IR text, and finds what they stand for. Once the cursor has failed, each gives null.
///
/// A name may start inside a word, as in `@Main` or `12>Main`. `skip` is the length of what comes before it there.
class NameParser : public bytecode::Parser {
public:
  NameParser(runtime::Thread& thread, runtime::ClassLoader& loader, std::span<const bytecode::Token> tokens)
      : Parser(tokens), thread_(thread), loader_(loader) {}

  /// `pkg.Class`, `[I` or `int`
  runtime::Class* type(size_t skip = 0);
  /// `pkg.Class::name`, with a descriptor if it is overloaded
  runtime::Method* method(size_t skip = 0);
  /// `pkg.Class.name`, with `:` and a descriptor if it is overloaded
  const runtime::Field* field();
  /// `@pkg.Class`, `@pkg.Class::name`, or any other symbol but a root or a counter, such as `$helper Poll`
  std::optional<Symbol> symbol();
  const runtime::SlowPath* helper();
  /// `header`, `field pkg.Class.name`, `elements int` and so on
  Region region();
  /// `object`, or a primitive type
  BasicType valueType();
  /// `kind@Outer::run:12>Inner::get:3`
  runtime::Speculation speculation();

  /// Whether `::` follows the next token.
  bool atMethod() const { return peek(1).is(":") && peek(2).is(":"); }
  /// Fails unless the method has an instruction there that can be reached.
  void checkPosition(const bytecode::Token& at, const runtime::Method* method, int64_t bci);

private:
  std::string_view nameAfter(size_t skip, std::string_view what);
  runtime::Class* load(const bytecode::Token& at, std::string_view name);
  runtime::Method* methodOf(runtime::Class* holder);
  bool startsInstruction(const runtime::Method& method, int64_t bci);

  runtime::Thread& thread_;
  runtime::ClassLoader& loader_;
  std::unordered_map<const runtime::Method*, std::vector<uint32_t>> instructionStarts_;
};

} // namespace hunch::ir
