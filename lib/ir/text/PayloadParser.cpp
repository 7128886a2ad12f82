#include "ir/text/PayloadParser.h"

#include "ir/text/Syntax.h"
#include "runtime/Engine.h"

namespace hunch::ir {

namespace {

using bytecode::Token;

class PayloadReader {
public:
  PayloadReader(NameParser& in, Graph& graph, Node& node) : in_(in), graph_(graph), node_(node) {}

  // A constant and a symbol are written where they are used.
  void operator()(None&) {}
  void operator()(Bits&) {}
  void operator()(Symbol&) {}
  void operator()(ConstantObject& object) {
    const runtime::Class* type = readClassOfResult();
    if (!type) return;
    // The text gives no contents, and no pass looks at them.
    object.root = graph_.roots.emplace_back(type->engine->codeConstants().add(nullptr));
    if (in_.peek().is("stable")) object.stableLevels = readSetting("stable", 0, bytecode::kMaxArrayDimensions);
  }
  void operator()(VirtualObject& object) {
    object.type = readClassOfResult();
    if (object.type && object.type->isArray()) object.length = readSetting("length", 0, INT32_MAX);
    object.isBox = in_.accept("boxed");
  }
  void operator()(ResumePoint& point) {
    runtime::Method* method = in_.method();
    in_.expect(":");
    const Token& at = in_.peek();
    point.position = {method ? &method->main : nullptr, in_.u2("a bci")};
    in_.checkPosition(at, method, point.position.bci);
    readWord(point.mode, kModeNames, "a mode");
  }
  void operator()(HeldLocks& locks) { locks.count = readSetting("locks", 0, INT32_MAX); }
  void operator()(SlotIndex& index) { index.value = readNumber(); }
  void operator()(ValueType& value) { value.type = in_.valueType(); }
  void operator()(MathFunction& function) { readWord(function, kMathNames, "a function"); }
  void operator()(NanResult& result) { result.value = readSetting("nan", -1, 1); }
  void operator()(NamedClass& named) { named.type = namesItsClass(node_.op) ? readClassOfResult() : in_.type(); }
  void operator()(NamedMethod& named) { named.method = in_.method(); }
  void operator()(NamedField& named) { named.field = in_.field(); }
  void operator()(ThreadOffset& offset) { offset.bytes = readNumber(); }
  void operator()(Helper& helper) { helper.path = in_.helper(); }
  void operator()(StackBytes& needed) { needed.bytes = readNumber(); }
  void operator()(ExpectedValue& expected) { expected.value = !in_.accept("not"); }
  void operator()(Place& place) {
    place.isInThread = in_.peek().is("thread_offset");
    place.offset = readSetting(place.isInThread ? "thread_offset" : "offset", INT32_MIN, INT32_MAX);
    if (in_.peek().is("scale")) place.scale = readSetting("scale", 1, sizeof(uint64_t));
  }
  void operator()(Access& access) {
    readWord(access.storage, kStorageNames, "a form of storage");
    readWord(access.ordering, kOrderingNames, "an ordering");
    access.region = in_.region();
    (*this)(access.place);
  }
  void operator()(Shift& shift) { shift.bits = readSetting("shift", 0, 31); }
  void operator()(CallForm& form) {
    readWord(form.convention, kConventionNames, "a convention");
    form.isCold = in_.accept("cold");
    in_.expect("writes");
    in_.expect("=");
    readWord(form.writes, kWritesNames, "what the call writes");
    if (form.writes == CallForm::Writes::Region) form.region = in_.region();
  }

private:
  uint32_t readNumber() { return in_.integer(0, INT32_MAX, "a number"); }

  int32_t readSetting(std::string_view key, int32_t min, int32_t max) {
    in_.expect(key);
    in_.expect("=");
    return static_cast<int32_t>(in_.integer(min, max, key));
  }

  template <class Enum>
  void readWord(Enum& value, std::span<const std::string_view> words, std::string_view what) {
    value = static_cast<Enum>(in_.oneOf(words, what));
  }

  runtime::Class* readClassOfResult() {
    const Token& at = in_.peek();
    runtime::Class* type = in_.type();
    if (!type) return nullptr;
    if (type->isPrimitive() || (node_.is(Op::New) && type->isArray()) || (node_.is(Op::NewArray) && !type->isArray()))
      in_.fail(at, "'{}' cannot make a {}", infoOf(node_.op).name, type->externalName());
    node_.stamp = {type, true, true};
    return type;
  }

  NameParser& in_;
  Graph& graph_;
  Node& node_;
};

} // namespace

void parsePayload(NameParser& in, Graph& graph, Node& node) {
  node.payload = blankPayloadOf(node.op);
  std::visit(PayloadReader(in, graph, node), node.payload);
}

} // namespace hunch::ir
