#include "fuzz/generator/Trees.h"

#include "fuzz/generator/AssemblyText.h"

namespace hunch::fuzz {

namespace {

constexpr std::string_view kConstructor = "<init>(ILTree;LTree;)V";
constexpr std::string_view kPassesOn =
    "aload_0|iload_1|aload_2|aload_3|invokespecial Tree.<init>(ILTree;LTree;)V|return";
constexpr int kDeepest = 4;
constexpr int kVariables = 3;

struct Kind {
  std::string_view name;
  /// Of `run([I)I`: {0} runs the left child, {1} the right one, and {2} pushes the node's number. The frame's last
  /// element is the fuel of its loops.
  std::string_view body;
};

/// The leaves come first, and the loop last.
constexpr Kind kKinds[] = {
    {"Number", "{2}"},
    {"Get", "aload_1|{2}|iaload"},
    {"Put", "aload_1|{2}|{0}|dup_x2|iastore"},
    {"Sum", "{0}|{1}|iadd"},
    {"Quotient", "{0}|{1}|iconst 63|iand|iconst_1|iadd|{2}|isub|idiv"},
    {"Choice", "{0}|iconst_3|iand|ifeq other|{1}|ireturn|other:|{2}"},
    {"Repeat", "iconst_1|istore_2|iconst_0|istore_3|again:|iload_3|{2}|if_icmpgt over|iload_2|iconst_3|imul|{0}|iadd|"
               "istore_2|iinc 3 1|goto again|over:|iload_2"},
    {"Swap", "{0}|dup|sipush 511|iand|iconst 77|if_icmpne kept|aload_0|getfield Tree.left LTree;|aload_0|aload_0|"
             "getfield Tree.right LTree;|putfield Tree.left LTree;|aload_0|swap|putfield Tree.right LTree;|kept:"},
    {"Loop", "again:|aload_1|iconst_3|dup2|iaload|iconst_1|isub|dup_x2|iastore|iflt over|aload_1|{2}|{0}|{1}|ixor|"
             "iastore|goto again|over:|aload_1|{2}|iaload"},
};

} // namespace

std::string Trees::writeCall() const { return isActive_ ? lines("iload_1|invokestatic Tree.step(I)V") : ""; }

std::string Trees::writeTree(int depth, bool mayLoop) {
  constexpr int kLoop = std::size(kKinds) - 1;
  const int kind =
      depth == kDeepest ? dice_.between(0, 1) : dice_.between(depth < 2 ? 2 : 0, mayLoop ? kLoop + 2 : kLoop - 1);
  const std::string_view name = kKinds[std::min(kind, kLoop)].name;
  std::string text = fmt::format("new Tree{}|dup|iconst {}", name, dice_.between(0, kVariables - 1));
  for (int child = 0; child < 2; ++child)
    text += '|' + (kind < 2 ? "aconst_null" : writeTree(depth + 1, mayLoop && kind < kLoop));
  return text + fmt::format("|invokespecial Tree{}.{}", name, kConstructor);
}

std::string Trees::writeClasses() {
  if (!isActive_) return {};
  std::string text = "\n.class abstract Tree\n.field static root LTree;\n";
  for (const std::string_view field : {"number I", "left LTree;", "right LTree;"})
    text += fmt::format(".field {}\n    .annotation Lhunch/Speculation$Stable;\n", field);
  text +=
      method(kConstructor, lines("aload_0|invokespecial java/lang/Object.<init>()V|aload_0|iload_1|putfield number I|"
                                 "aload_0|aload_2|putfield left LTree;|aload_0|aload_3|putfield right LTree;|return"));
  text += method("abstract run([I)I", "");
  text +=
      method("call(II)I", lines(".annotation Lhunch/Speculation$Specialize;|aload_0|iconst_4|newarray int|dup|iconst_0|"
                                "iload_1|iastore|dup|iconst_3|iload_2|iastore|invokevirtual run([I)I|ireturn"));
  text += method("static <clinit>()V", lines(writeTree(0, true) + "|putstatic root LTree;|return"));
  // The long calls are for OSR.
  text +=
      method("static step(I)V",
             lines(fmt::format("call:|getstatic root LTree;|iload_0|iload_0|iconst {}|irem|ifne usual|iconst 9000|"
                               "goto chosen|usual:|iconst_2|chosen:|invokevirtual call(II)I|invokestatic Main.note(I)V|"
                               "return|thrown:|invokestatic Main.noteThrown(Ljava/lang/Object;)V|return|"
                               ".catch java/lang/RuntimeException from call to thrown using thrown",
                               dice_.between(500, 900))));

  const std::string_view forced = dice_.oneIn(2) ? ".annotation Lhunch/Speculation$ForceInline;|" : "";
  const auto child = [](std::string_view side) {
    return fmt::format("aload_0|getfield Tree.{} LTree;|aload_1|invokevirtual Tree.run([I)I", side);
  };
  for (const auto& [name, body] : kKinds) {
    const std::string_view own = name == "Repeat"                   ? ".annotation Lhunch/Speculation$Unroll;|"
                                 : name == "Loop" && forced.empty() ? ".annotation Lhunch/Speculation$Specialize;|"
                                                                    : "";
    const std::string code =
        fmt::format(fmt::runtime(body), child("left"), child("right"), "aload_0|getfield Tree.number I");
    text += fmt::format("\n.class Tree{}\n.super Tree\n", name) + method(kConstructor, lines(kPassesOn)) +
            method("run([I)I", lines(fmt::format("{}{}{}|ireturn", forced, own, code)));
  }
  return text;
}

} // namespace hunch::fuzz
