#pragma once

#include "bytecode/assembly/ConstantParser.h"

namespace hunch::bytecode {

/// The attributes of one class, member or record component, as its directives add to them.
class AttributeParser {
public:
  AttributeParser(Parser& parser, ConstantParser& constants, std::vector<RawAttribute>& attributes)
      : parser_(parser), constants_(constants), attributes_(attributes) {}

  /// Reads the operands of `.signature`, `.annotation` or `.typeannotation`. Returns false for another directive.
  bool parseCommon(const Token& directive);
  /// Likewise for the directives that describe a method but not its code.
  bool parseForMethod(const Token& directive);

  /// Returns the empty body of an attribute that may be given only once.
  std::vector<uint8_t>& single(const Token& directive, std::string_view name);
  /// Returns the body of an attribute that is a table, whose count takes `countSize` bytes.
  std::vector<uint8_t>& table(std::string_view name, size_t countSize = 2);
  /// Likewise, after counting the entry that the caller will append.
  std::vector<uint8_t>& addEntry(std::string_view name, size_t countSize = 2);
  /// Adds the classes on the rest of the line to a table.
  void parseClassList(std::string_view name);

private:
  void countEntry(std::vector<uint8_t>& out, size_t countOffset, size_t countSize);
  template <class ReadItem>
  void bracedTable(std::vector<uint8_t>& out, ReadItem readItem);
  void annotation(std::vector<uint8_t>& out, unsigned depth);
  void elementValue(std::vector<uint8_t>& out, unsigned depth);

  Parser& parser_;
  ConstantParser& constants_;
  std::vector<RawAttribute>& attributes_;
};

} // namespace hunch::bytecode
