#pragma once

#include "bytecode/CodeBuilder.h"
#include "bytecode/assembly/AttributeParser.h"

namespace hunch::bytecode {

/// Reads the lines between `.method` and `.end`.
class MethodParser {
public:
  /// With `ownLines`, instructions get the lines of the assembly text until a `.line` says otherwise.
  MethodParser(Parser& parser, ConstantParser& constants, MethodDraft& method, std::string_view descriptor,
               bool ownLines);

  /// `header` is the `.method` token.
  void parse(const Token& header);

private:
  struct NamedLabel {
    Label label;
    const Token* firstMention;
    bool isDefined = false;
  };
  struct FrameType {
    uint8_t tag = 0;
    uint16_t classIndex = 0;
    Label allocation{};
  };
  struct Frame {
    const Token* directive;
    Label label;
    uint8_t kind = kFrameSame; ///< The long form of the entry's first byte.
    std::vector<FrameType> locals;
    std::vector<FrameType> stack;
  };

  // MethodParser.cpp
  void parseDirective(const Token& directive);
  void parseArgs();
  void declareLocal(const Token& name, uint32_t slot, std::string_view descriptor);
  NamedLabel& labelNamed(const Token& name);
  Label label() { return labelNamed(parser_.name("a label")).label; }
  Label labelAfter(std::string_view word);
  void defineLabel();
  void finishCode(const Token& header);

  // ParseInstruction.cpp
  void parseInstruction();
  void parseOperands(Opcode opcode, bool wide);
  void parseLocalAccess(Opcode opcode, bool wide);
  void parsePoolInstruction(Opcode opcode);
  void parseLdc(Opcode opcode);
  void parseIconst();
  void parseSwitch(Opcode opcode);

  // ParseFrames.cpp
  void parseFrame(const Token& directive);
  FrameType frameType();
  RawAttribute encodeFrames();

  Parser& parser_;
  ConstantParser& constants_;
  MethodDraft& method_;
  std::string_view descriptor_; ///< In the tokens, where the local variable table can point.
  bool ownLines_;
  CodeBuilder code_;
  Label start_;
  Label end_;
  const Token* firstInstruction_ = nullptr;
  uint32_t nextLocal_;
  std::map<std::string_view, uint16_t> locals_;
  std::map<std::string_view, NamedLabel> labels_;
  std::vector<Frame> frames_;
};

} // namespace hunch::bytecode
