#include "bytecode/Descriptor.h"
#include "bytecode/assembly/Printer.h"

namespace hunch::bytecode {
namespace {

class AnnotationPrinter : public AttributeCursor {
public:
  AnnotationPrinter(Printer& printer, ByteSpan body)
      : AttributeCursor(printer, body, "annotation"), printer_(printer) {}

  std::string annotation(unsigned depth = 0) {
    const std::string_view type = utf8();
    if (!isValidFieldDescriptor(type)) fail();
    const std::string elements = list([&] {
      const std::string name = Printer::name(utf8());
      return name + " = " + value(depth + 1);
    });
    return Printer::name(type) + (elements == "{ }" ? "" : " " + elements);
  }

  std::string value(unsigned depth = 0) {
    const auto tag = static_cast<char>(u1());
    if (depth > kMaxAnnotationNesting) fail();
    if (printer_.failed()) return {};
    switch (tag) {
    case 's': return Printer::quoted(utf8());
    case 'c': return "class " + Printer::name(utf8());
    case '@': return "annotation " + annotation(depth + 1);
    case '[': return list([&] { return value(depth + 1); });
    case 'e': {
      const std::string type = Printer::name(utf8());
      return fmt::format("enum {} {}", type, Printer::name(utf8()));
    }
    default: return primitive(basicTypeOf(tag));
    }
  }

  /// Reads a count and that many items.
  template <class Item>
  std::string list(Item item) {
    std::string out;
    repeat(u2(), [&] { out += (out.empty() ? " " : ", ") + item(); });
    return "{" + out + " }";
  }

  /// The bytes that say which use of a type is annotated (JVMS 4.7.20), for the targets outside code.
  std::string typeTarget() {
    std::string out;
    const auto copyByte = [&] {
      const uint8_t byte = u1();
      out += fmt::format(" {}", byte);
      return byte;
    };
    switch (copyByte()) {
    case 0x13:
    case 0x14:
    case 0x15: break;
    case 0x00:
    case 0x01:
    case 0x16: copyByte(); break;
    case 0x10:
    case 0x11:
    case 0x12:
    case 0x17: repeat(2, copyByte); break;
    default: fail();
    }
    repeat(2 * copyByte(), copyByte);
    return "{" + out + " }";
  }

private:
  std::string_view utf8() {
    const uint16_t index = constant(ConstantTag::Utf8);
    return index == 0 ? "" : printer_.pool().utf8(index);
  }

  std::string primitive(BasicType type) {
    if (type >= BasicType::Reference) fail();
    const uint16_t index = constant(type == BasicType::Long     ? ConstantTag::Long
                                    : type == BasicType::Float  ? ConstantTag::Float
                                    : type == BasicType::Double ? ConstantTag::Double
                                                                : ConstantTag::Integer);
    return index == 0 ? "" : fmt::format("{} {}", nameOf(type), printer_.loadable(index));
  }

  Printer& printer_;
};

} // namespace

void printCommonAttributes(Printer& printer, const CommonAttributes& owner, std::string_view indent) {
  if (!owner.signature.empty()) printer.line("{}.signature {}", indent, Printer::name(owner.signature));
  if (!owner.annotations.empty()) {
    AnnotationPrinter in(printer, owner.annotations);
    in.repeat(in.u2(), [&] { printer.line("{}.annotation {}", indent, in.annotation()); });
  }
  if (!owner.typeAnnotations.empty()) {
    AnnotationPrinter in(printer, owner.typeAnnotations);
    in.repeat(in.u2(), [&] {
      const std::string target = in.typeTarget();
      printer.line("{}.typeannotation {} {}", indent, target, in.annotation());
    });
  }
}

void printMethodAnnotations(Printer& printer, const MethodInfo& method) {
  if (!method.parameterAnnotations.empty()) {
    AnnotationPrinter in(printer, method.parameterAnnotations);
    std::string groups;
    in.repeat(in.u1(), [&] { groups += " " + in.list([&] { return in.annotation(); }); });
    printer.line("    .parameterannotations{}", groups);
  }
  if (!method.annotationDefault.empty())
    printer.line("    .default {}", AnnotationPrinter(printer, method.annotationDefault).value());
}

} // namespace hunch::bytecode
