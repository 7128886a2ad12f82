#include "bytecode/assembly/MethodParser.h"

namespace hunch::bytecode {

MethodParser::FrameType MethodParser::frameType() {
  FrameType type{static_cast<uint8_t>(parser_.oneOf(kFrameTypeWords, "a type"))};
  if (type.tag == kFrameTypeClass) type.classIndex = constants_.classRef();
  if (type.tag == kFrameTypeNew) type.allocation = label();
  return type;
}

void MethodParser::parseFrame(const Token& directive) {
  constants_.needVersion(50);
  Frame& frame = frames_.emplace_back(&directive, code_.here());
  if (parser_.accept("same")) {
    if (parser_.atEndOfLine()) return;
    frame.kind = kFrameOneItem;
    frame.stack.push_back(frameType());
  } else if (parser_.accept("chop")) {
    frame.kind = kFrameSame - parser_.integer(1, 3, "a number of locals");
  } else if (parser_.accept("append")) {
    do frame.locals.push_back(frameType());
    while (frame.locals.size() < 3 && !parser_.atEndOfLine());
    frame.kind = kFrameSame + frame.locals.size();
  } else if (parser_.accept("full")) {
    frame.kind = kFrameFull;
    for (std::vector<FrameType>* types : {&frame.locals, &frame.stack})
      if (parser_.braced([&] { types->push_back(frameType()); }) > UINT16_MAX)
        parser_.fail(directive, "a frame can list at most 65535 types");
  } else {
    parser_.failExpecting("same, chop, append or full");
  }
}

RawAttribute MethodParser::encodeFrames() {
  std::vector<uint8_t> out;
  appendU2(out, frames_.size());
  uint32_t earliest = 0;
  for (const Frame& frame : frames_) {
    const uint32_t bci = code_.bciOf(frame.label);
    if (bci < earliest || bci == code_.bciOf(end_))
      parser_.fail(*frame.directive, "each .frame needs an instruction of its own");
    const uint32_t offset = bci - earliest;
    earliest = bci + 1;
    if (offset < kFrameShortOneItem && (frame.kind == kFrameSame || frame.kind == kFrameOneItem)) {
      appendU1(out, offset + (frame.kind == kFrameSame ? 0 : kFrameShortOneItem));
    } else {
      appendU1(out, frame.kind);
      appendU2(out, offset);
    }
    for (const std::vector<FrameType>* types : {&frame.locals, &frame.stack}) {
      if (frame.kind == kFrameFull) appendU2(out, types->size());
      for (const FrameType& type : *types) {
        appendU1(out, type.tag);
        if (type.tag == kFrameTypeClass) appendU2(out, type.classIndex);
        if (type.tag == kFrameTypeNew) appendU2(out, code_.bciOf(type.allocation));
      }
    }
  }
  return {"StackMapTable", std::move(out)};
}

} // namespace hunch::bytecode
