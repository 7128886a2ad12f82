#include "Runtime.h"

#include <chrono>
#include <cmath>
#include <cstdio>

namespace lox::runtime {

using namespace hunch;

namespace {

constexpr std::string_view kAssembly =
#include "Runtime.inc"
    ;

/// With these, an instance takes 64 bytes.
constexpr int kNearFields = 5;

FieldRef nearField(int index) { return {kInstance, "near" + std::to_string(index), kObject}; }
Type nearFieldClass(int index) { return Type::named("lox/NearField" + std::to_string(index)); }

ClassFile buildInstance() {
  ClassBuilder instance(kInstance.className(), kObject, Final);
  const FieldRef shape = instance.field("shape", kShape);
  instance.field("far", kObject.array());
  for (int i = 0; i < kNearFields; ++i) instance.field(nearField(i).name, kObject);
  instance.constructor({{"shape", kShape}}, ForceInline).load("this").load("shape").put(shape).ret();
  instance.method("toString", kString)
      .load("this")
      .get(shape)
      .get({kShape, "className", kString})
      .push(" instance")
      .call(kConcat)
      .ret();
  return instance.build();
}

/// A number that is overwritten by another goes into a cell of the field's own, where later ones need no box.
ClassFile buildNearField(int index) {
  const Type cell = Type::named("lox/NumberCell");
  const FieldRef inCell{cell, "value", Type::Double};
  ClassBuilder field(nearFieldClass(index).className(), Type::named("lox/Field"), Final);
  field.constructor().ret();

  MethodBuilder get = field.method("get", kObject, {{"object", kObject}}, ForceInline | ProfileEachCall);
  const Label plain = get.label();
  get.load("object").op("checkcast", kInstance).get(nearField(index)).op("dup").op("instanceof", cell);
  get.branch("ifeq", plain).op("checkcast", cell).get(inCell).call(kBox).ret().bind(plain).ret();

  MethodBuilder set =
      field.method("set", Type::Void, {{"object", kObject}, {"value", kObject}}, ForceInline | ProfileEachCall);
  const Local old = set.local("old", kObject);
  const Label update = set.label();
  const Label replace = set.label();
  set.load("value").op("instanceof", kNumber).branch("ifeq", replace);
  set.load("object").op("checkcast", kInstance).get(nearField(index)).store(old);
  set.load(old)
      .op("instanceof", cell)
      .branch("ifne", update)
      .load(old)
      .op("instanceof", kNumber)
      .branch("ifeq", replace);
  construct(set.load("object").op("checkcast", kInstance), cell).op("dup").store(old).put(nearField(index));
  set.bind(update).load(old).op("checkcast", cell).load("value").op("checkcast", kNumber);
  set.get({kNumber, "value", Type::Double}).put(inCell).ret();
  set.bind(replace).load("object").op("checkcast", kInstance).load("value").put(nearField(index)).ret();
  return field.build();
}

/// Fields.at(index) makes the Member for an instance's field of that index.
ClassFile buildFields() {
  ClassBuilder fields("lox/Fields");
  MethodBuilder at = fields.method("at", kMember, {{"index", Type::Int}}, Static);
  for (int i = 0; i < kNearFields; ++i) {
    const Label other = at.label();
    at.load("index").push(i).branch("if_icmpne", other);
    construct(at, nearFieldClass(i)).ret().bind(other);
  }
  const Type far = Type::named("lox/FarField");
  at.op("new", far).op("dup").load("index").push(kNearFields - 1).op("isub");
  at.call({MethodRef::Exact, far, "<init>", Type::Void, {Type::Int}}).ret();
  return fields.build();
}

/// Undoes `widen`.
void printText(const std::string& text) {
  for (size_t i = 0; i < text.size(); ++i) {
    int byte = static_cast<unsigned char>(text[i]);
    if (byte >= 0x80) byte = (byte & 0x03) << 6 | (text[++i] & 0x3F);
    std::putchar(byte);
  }
  std::putchar('\n');
}

} // namespace

std::string widen(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
  }
  return text;
}

void install(Engine& engine) {
  engine.bind("printText", printText);
  // The sign of a NaN depends on which tier made it.
  engine.bind("printNumber",
              [](double number) { std::printf("%g\n", std::isnan(number) ? std::fabs(number) : number); });
  engine.bindLeaf("clock", [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });

  std::vector<ClassFile> classes = assemble(kAssembly, "Runtime.hasm");
  for (ClassFile& each : buildCallables()) classes.push_back(std::move(each));
  for (int i = 0; i < kNearFields; ++i) classes.push_back(buildNearField(i));
  classes.push_back(buildInstance());
  classes.push_back(buildFields());
  engine.define(classes);
}

} // namespace lox::runtime
