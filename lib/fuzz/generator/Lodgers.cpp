#include "fuzz/generator/Lodgers.h"

#include "bytecode/Assembler.h"
#include "fuzz/generator/AssemblyText.h"
#include "support/Check.h"

namespace hunch::fuzz {

std::string Lodgers::writeTurnover(int poolSize) {
  if (!isActive_) return {};
  return lines(fmt::format("iload_1|iconst {}|irem|ifne lodged|getstatic pool [LNode;|iconst {}|"
                           "invokestatic Landlord.lodge()LNode;|aastore",
                           dice_.between(150, 600), dice_.between(1, poolSize - 1))) +
         "lodged:\n";
}

/// It is in a runtime package of its own, so its overrides do no more than count their calls and pass them on.
std::string Lodgers::writeLodger(const Outline& outline) {
  const std::string_view super = dice_.among(outline.classes);
  std::string text = fmt::format(".class public Lodger\n.super {}\n.field static calls I\n", super);
  text += method("public <init>()V", lines(fmt::format("aload_0|iconst_2|invokespecial {}.<init>(I)V|return", super)));
  for (const Callee& callee : outline.callees) {
    if (!callee.isVirtual || dice_.oneIn(4)) continue;
    std::string body =
        "getstatic calls I|iconst_1|iadd|dup|putstatic calls I|invokestatic Main.note(I)V|aload_0|iload_1";
    int local = 2;
    for (const Type parameter : callee.parameters) {
      body += fmt::format("|{}load {}", prefixOf(parameter), local);
      local += isWide(parameter) ? 2 : 1;
    }
    body += fmt::format("|invokespecial {}.{}|", super, callee.signature());
    if (callee.result != kVoid) body += prefixOf(callee.result);
    text += method("public " + callee.signature(), lines(body + "return"));
  }
  return text;
}

std::string Lodgers::writeLoader(const Outline& outline) {
  if (!isActive_) return {};
  const Expected<bytecode::Assembly> lodger = bytecode::assemble(writeLodger(outline), "Lodger.hasm");
  HUNCH_CHECK(lodger, lodger.error().message);
  const std::vector<uint8_t>& bytes = lodger->classes.front().bytes;
  // Each byte is two letters, from `a` to `p`.
  std::string letters;
  for (const uint8_t byte : bytes)
    letters += {static_cast<char>('a' + (byte >> 4)), static_cast<char>('a' + (byte & 15))};
  const auto nibble = [](int half) {
    return fmt::format(
        "aload_0|iload_2|iconst_2|imul|iconst {}|iadd|invokevirtual java/lang/String.charAt(I)C|iconst 97|isub", half);
  };
  return "\n.class Landlord\n.super java/lang/ClassLoader\n" +
         method("<init>()V", lines("aload_0|invokespecial java/lang/ClassLoader.<init>()V|return")) +
         method(
             "static lodge()LNode;",
             lines(fmt::format("ldc \"{0}\"|astore_0|iconst {1}|newarray byte|astore_1|iconst_0|istore_2|decode:|"
                               "aload_1|iload_2|{2}|iconst_4|ishl|{3}|ior|bastore|"
                               "iinc 2 1|iload_2|iconst {1}|if_icmplt decode|"
                               "new Landlord|dup|invokespecial <init>()V|ldc \"Lodger\"|aload_1|iconst_0|iconst {1}|"
                               "invokevirtual defineClass(Ljava/lang/String;[BII)Ljava/lang/Class;|"
                               "invokevirtual java/lang/Class.newInstance()Ljava/lang/Object;|checkcast Node|areturn",
                               letters, bytes.size(), nibble(0), nibble(1))));
}

} // namespace hunch::fuzz
