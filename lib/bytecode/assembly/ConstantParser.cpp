#include "bytecode/assembly/ConstantParser.h"

#include "bytecode/Descriptor.h"

namespace hunch::bytecode {
namespace {

/// The descriptor of the literal that a word looks like, or nothing.
std::string_view literalType(std::string_view word, bool preferLong) {
  if (word == "floatbits") return "F";
  if (word == "doublebits") return "D";
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const bool isNamed = word.starts_with("NaN") || word.starts_with("Infinity");
  if (!isNamed && word.find_first_of("0123456789.") != 0) return {};
  if (word.ends_with('l') || word.ends_with('L')) return "J";
  if (!word.starts_with("0x") && !word.starts_with("0X")) {
    if (word.ends_with('f') || word.ends_with('F')) return "F";
    if (isNamed || word.find_first_of(".eEdD") != std::string_view::npos) return "D";
  }
  return preferLong ? "J" : "I";
}

} // namespace

std::string_view ConstantParser::text(std::string_view what) {
  const Token& token = parser_.name(what);
  if (token.text.size() > UINT16_MAX)
    parser_.fail(token, "the string takes {} bytes, but a constant can have at most 65535", token.text.size());
  return token.text;
}

uint16_t ConstantParser::fieldRef() {
  const auto [owner, name, descriptor] = parser_.field(/*mayHaveOwner=*/true);
  return pool().memberRef(ConstantTag::Fieldref, owner.empty() ? draft_.name : owner, name, descriptor);
}

ConstantParser::MethodRef ConstantParser::methodRef(ReferenceKind kind) {
  const bool eitherKind = kind == ReferenceKind::InvokeStatic || kind == ReferenceKind::InvokeSpecial;
  bool ofInterface = kind == ReferenceKind::InvokeInterface || (eitherKind && parser_.accept("interface"));
  const auto [owner, name, descriptor] = parser_.method(/*mayHaveOwner=*/true);
  ofInterface |= eitherKind && owner.empty() && draft_.flags.isInterface();
  if (eitherKind && ofInterface) needVersion(52);
  const ConstantTag tag = ofInterface ? ConstantTag::InterfaceMethodref : ConstantTag::Methodref;
  return {pool().memberRef(tag, owner.empty() ? draft_.name : owner, name, descriptor), descriptor};
}

uint16_t ConstantParser::methodHandle() {
  needVersion(51);
  const auto kind = static_cast<ReferenceKind>(parser_.oneOf(kReferenceKindWords, "a kind of method handle") + 1);
  return pool().methodHandle(kind, kind <= ReferenceKind::PutStatic ? fieldRef() : methodRef(kind).index);
}

uint16_t ConstantParser::callSite() {
  const MemberName site = parser_.method(/*mayHaveOwner=*/false);
  return pool().dynamic(ConstantTag::InvokeDynamic, bootstrap(), site.name, site.descriptor);
}

ConstantParser::Loadable ConstantParser::loadable(bool preferLong) {
  if (parser_.peek().kind == Token::Kind::Quoted) return {pool().string(text("a string"))};
  if (parser_.accept("class")) return {classRef()};
  if (parser_.accept("methodhandle")) return {methodHandle()};
  if (parser_.accept("methodtype")) {
    needVersion(51);
    return {pool().methodType(parser_.methodDescriptor())};
  }
  if (parser_.accept("dynamic")) {
    needVersion(55);
    const MemberName constant = parser_.field(/*mayHaveOwner=*/false);
    return {pool().dynamic(ConstantTag::Dynamic, bootstrap(), constant.name, constant.descriptor),
            slotCount(basicTypeOf(constant.descriptor)) == 2};
  }
  const std::string_view type = literalType(parser_.peek().text, preferLong);
  if (!type.empty()) return {valueOfType(type), slotCount(basicTypeOf(type)) == 2};
  parser_.failExpecting("a constant (a number, a quoted string, class, methodtype, methodhandle or dynamic)");
  return {};
}

uint16_t ConstantParser::valueOfType(std::string_view descriptor) {
  switch (basicTypeOf(descriptor)) {
  case BasicType::Long: return pool().longValue(parser_.longLiteral());
  case BasicType::Float: return pool().floatValue(parser_.floatLiteral());
  case BasicType::Double: return pool().doubleValue(parser_.doubleLiteral());
  case BasicType::Reference:
    if (descriptor != "Ljava/lang/String;")
      parser_.fail(parser_.peek(), "only a primitive or a String can have a constant value");
    if (parser_.peek().kind != Token::Kind::Quoted) parser_.failExpecting("a quoted string");
    return pool().string(text("a string"));
  default: return pool().intValue(parser_.intLiteral());
  }
}

void ConstantParser::declareBootstrap(const Token& name) {
  if (!bootstraps_.emplace(name.text, bootstraps_.size()).second)
    parser_.fail(name, "the bootstrap method '{}' is defined twice", name.text);
}

uint16_t ConstantParser::bootstrap() {
  const Token& name = parser_.name("the name of a .bootstrap");
  if (const auto found = bootstraps_.find(name.text); found != bootstraps_.end()) return found->second;
  parser_.fail(name, "this class has no .bootstrap named '{}'", name.text);
  return 0;
}

} // namespace hunch::bytecode
