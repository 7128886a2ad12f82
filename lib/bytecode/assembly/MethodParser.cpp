#include "bytecode/assembly/MethodParser.h"

namespace hunch::bytecode {

MethodParser::MethodParser(Parser& parser, ConstantParser& constants, MethodDraft& method, std::string_view descriptor,
                           bool ownLines)
    : parser_(parser), constants_(constants), method_(method), descriptor_(descriptor), ownLines_(ownLines),
      start_(code_.here()), end_(code_.newLabel()),
      nextLocal_(parameterSlotsOf(method.descriptor) + (method.flags.isStatic() ? 0 : 1)) {
  if (!method.flags.isStatic()) locals_["this"] = 0;
}

void MethodParser::parse(const Token& header) {
  while (!parser_.accept(".end")) {
    const Token& first = parser_.peek();
    if (parser_.atEnd() || first.is(".method") || first.is(".class") || first.is(".interface") || first.is(".field")) {
      parser_.fail(header, "the method {} has no .end", method_.name);
      return;
    }
    while (!parser_.atEndOfLine() && parser_.peek(1).is(":")) defineLabel();
    if (parser_.peek().is(".end")) continue;
    if (parser_.peek().text.starts_with('.'))
      parseDirective(parser_.take());
    else if (!parser_.atEndOfLine())
      parseInstruction();
    parser_.endLine();
  }
  parser_.accept("method");
  if (!method_.flags.hasAny(kAccAbstract | kAccNative))
    finishCode(header);
  else if (firstInstruction_)
    parser_.fail(*firstInstruction_, "an abstract or native method cannot have code");
}

void MethodParser::parseDirective(const Token& directive) {
  if (directive.is(".args")) {
    parseArgs();
  } else if (directive.is(".local")) {
    const Token& name = parser_.peek();
    const std::string_view descriptor = parser_.field(/*mayHaveOwner=*/false).descriptor;
    declareLocal(name, nextLocal_, descriptor);
    nextLocal_ += slotCount(basicTypeOf(descriptor));
  } else if (directive.is(".catch")) {
    const uint16_t type = parser_.accept("any") ? 0 : constants_.classRef();
    const Label start = labelAfter("from");
    const Label end = labelAfter("to");
    code_.addHandler(start, end, labelAfter("using"), type);
  } else if (directive.is(".var")) {
    const uint16_t slot = parser_.u2("a slot");
    const MemberName variable = parser_.field(/*mayHaveOwner=*/false);
    const Label start = labelAfter("from");
    code_.addLocalVariable(start, labelAfter("to"), slot, variable.name, variable.descriptor);
  } else if (directive.is(".line")) {
    ownLines_ = false;
    const int64_t line = parser_.integer(0, INT32_MAX, "a line number");
    code_.setLine(line, parser_.atEndOfLine() ? 0 : parser_.integer(1, INT32_MAX, "a column"));
  } else if (directive.is(".limit")) {
    constexpr std::string_view kLimits[] = {"stack", "locals"};
    std::optional<uint16_t>& limit = parser_.oneOf(kLimits, "a limit") == 0 ? method_.maxStack : method_.maxLocals;
    limit = parser_.u2("a number of slots");
  } else if (directive.is(".frame")) {
    parseFrame(directive);
  } else if (!AttributeParser(parser_, constants_, method_.attributes).parseForMethod(directive)) {
    parser_.fail(directive, "'{}' is not a directive of a method", directive.text);
  }
}

void MethodParser::parseArgs() {
  uint32_t slot = method_.flags.isStatic() ? 0 : 1;
  forEachParameter(descriptor_, [&](std::string_view descriptor) {
    if (!parser_.atEndOfLine()) declareLocal(parser_.name("a parameter's name"), slot, descriptor);
    slot += slotCount(basicTypeOf(descriptor));
  });
  if (!parser_.atEndOfLine())
    parser_.fail(parser_.peek(), "there are more names than parameters in {}", method_.descriptor);
}

void MethodParser::declareLocal(const Token& name, uint32_t slot, std::string_view descriptor) {
  if (!isValidFieldName(name.text) || name.text.find_first_of("+-0123456789") == 0)
    parser_.fail(name, "'{}' is not a valid name for a local", name.text);
  if (slot + slotCount(basicTypeOf(descriptor)) > UINT16_MAX)
    parser_.fail(name, "a method can have at most 65535 slots of locals");
  if (!locals_.emplace(name.text, slot).second) parser_.fail(name, "the local '{}' is defined twice", name.text);
  code_.addLocalVariable(start_, end_, static_cast<uint16_t>(slot), name.text, descriptor);
}

MethodParser::NamedLabel& MethodParser::labelNamed(const Token& name) {
  const auto known = labels_.find(name.text);
  return known != labels_.end() ? known->second
                                : labels_.emplace(name.text, NamedLabel{code_.newLabel(), &name}).first->second;
}

Label MethodParser::labelAfter(std::string_view word) {
  parser_.expect(word);
  return label();
}

void MethodParser::defineLabel() {
  const Token& name = parser_.name("a label");
  parser_.expect(":");
  NamedLabel& entry = labelNamed(name);
  if (entry.isDefined)
    parser_.fail(name, "the label '{}' is defined twice", name.text);
  else
    code_.bind(entry.label);
  entry.isDefined = true;
}

void MethodParser::finishCode(const Token& header) {
  const Token* undefined = nullptr;
  for (const auto& [name, entry] : labels_)
    if (!entry.isDefined && (!undefined || entry.firstMention < undefined)) undefined = entry.firstMention;
  if (undefined) parser_.fail(*undefined, "the label '{}' is not defined in this method", undefined->text);
  if (parser_.failed()) return;
  code_.bind(end_);
  auto code = code_.finish();
  if (!code) {
    parser_.fail(header, "{}", code.error().message);
    return;
  }
  method_.code = std::move(*code);
  if (!frames_.empty()) method_.codeAttributes.push_back(encodeFrames());
}

} // namespace hunch::bytecode
