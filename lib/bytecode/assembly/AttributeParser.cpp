#include "bytecode/assembly/AttributeParser.h"

#include "bytecode/Descriptor.h"

#include <algorithm>

namespace hunch::bytecode {

std::vector<uint8_t>& AttributeParser::single(const Token& directive, std::string_view name) {
  if (std::ranges::count(attributes_, name, &RawAttribute::name) != 0)
    parser_.fail(directive, "{} is given twice", directive.text);
  return attributes_.emplace_back(std::string(name)).body;
}

std::vector<uint8_t>& AttributeParser::table(std::string_view name, size_t countSize) {
  const auto found = std::ranges::find(attributes_, name, &RawAttribute::name);
  if (found != attributes_.end()) return found->body;
  return attributes_.emplace_back(std::string(name), std::vector<uint8_t>(countSize)).body;
}

std::vector<uint8_t>& AttributeParser::addEntry(std::string_view name, size_t countSize) {
  std::vector<uint8_t>& body = table(name, countSize);
  countEntry(body, 0, countSize);
  return body;
}

void AttributeParser::countEntry(std::vector<uint8_t>& out, size_t countOffset, size_t countSize) {
  for (size_t i = countSize; i-- > 0;)
    if (++out[countOffset + i] != 0) return;
  parser_.fail(parser_.peek(), "this list can have at most {} entries", countSize == 1 ? UINT8_MAX : UINT16_MAX);
}

void AttributeParser::parseClassList(std::string_view name) {
  table(name);
  while (!parser_.atEndOfLine()) appendU2(addEntry(name), constants_.classRef());
}

bool AttributeParser::parseCommon(const Token& directive) {
  if (directive.is(".signature")) {
    appendU2(single(directive, "Signature"), constants_.utf8("a signature"));
  } else if (directive.is(".annotation")) {
    annotation(addEntry("RuntimeVisibleAnnotations"), 0);
  } else if (directive.is(".typeannotation")) {
    std::vector<uint8_t>& out = addEntry("RuntimeVisibleTypeAnnotations");
    parser_.braced([&] { appendU1(out, parser_.integer(0, UINT8_MAX, "a byte")); });
    annotation(out, 0);
  } else {
    return false;
  }
  return true;
}

bool AttributeParser::parseForMethod(const Token& directive) {
  if (directive.is(".throws")) {
    parseClassList("Exceptions");
  } else if (directive.is(".default")) {
    elementValue(single(directive, "AnnotationDefault"), 0);
  } else if (directive.is(".parameter")) {
    const AccessFlags flags = parser_.flags(kOnParameter);
    const uint16_t name = parser_.accept("none") ? 0 : constants_.utf8("a parameter's name");
    appendU2s(addEntry("MethodParameters", 1), {name, flags.bits});
  } else if (directive.is(".parameterannotations")) {
    table("RuntimeVisibleParameterAnnotations", 1);
    while (!parser_.atEndOfLine()) {
      std::vector<uint8_t>& out = addEntry("RuntimeVisibleParameterAnnotations", 1);
      bracedTable(out, [&] { annotation(out, 0); });
    }
  } else {
    return parseCommon(directive);
  }
  return true;
}

template <class ReadItem>
void AttributeParser::bracedTable(std::vector<uint8_t>& out, ReadItem readItem) {
  const size_t countOffset = out.size();
  appendU2(out, 0);
  parser_.braced([&] {
    countEntry(out, countOffset, 2);
    readItem();
  });
}

void AttributeParser::annotation(std::vector<uint8_t>& out, unsigned depth) {
  appendU2(out, constants_.pool().utf8(parser_.fieldDescriptor()));
  // Braces that hold no `NAME =` are the next element of an array.
  if (!parser_.peek().is("{") || (depth > 0 && !parser_.peek(2).is("="))) {
    appendU2(out, 0);
    return;
  }
  bracedTable(out, [&] {
    appendU2(out, constants_.utf8("an element's name"));
    parser_.expect("=");
    elementValue(out, depth + 1);
  });
}

void AttributeParser::elementValue(std::vector<uint8_t>& out, unsigned depth) {
  if (depth > kMaxAnnotationNesting)
    parser_.fail(parser_.peek(), "annotations nest more than {} deep", kMaxAnnotationNesting);
  if (parser_.peek().kind == Token::Kind::Quoted) {
    appendU1(out, 's');
    appendU2(out, constants_.utf8("a string"));
  } else if (parser_.peek().is("{")) {
    appendU1(out, '[');
    bracedTable(out, [&] { elementValue(out, depth + 1); });
  } else if (parser_.accept("enum")) {
    appendU1(out, 'e');
    appendU2s(out, {constants_.utf8("a descriptor"), constants_.utf8("a constant's name")});
  } else if (parser_.accept("class")) {
    appendU1(out, 'c');
    appendU2(out, constants_.utf8("a descriptor"));
  } else if (parser_.accept("annotation")) {
    appendU1(out, '@');
    annotation(out, depth + 1);
  } else {
    const char letter =
        descriptorCharOf(parser_.primitiveType("a string, enum, class, annotation, an array or a type"));
    appendU1(out, letter);
    appendU2(out, constants_.valueOfType({&letter, 1}));
  }
}

} // namespace hunch::bytecode
