// The classes of a generated program, and the `main` that drives it.
#include "fuzz/generator/Generator.h"

#include "fuzz/generator/AssemblyText.h"
#include "fuzz/generator/Hardships.h"
#include "fuzz/generator/Lodgers.h"
#include "fuzz/generator/MethodWriter.h"

#include "fuzz/generator/Machines.h"
#include "fuzz/generator/Trees.h"
#include "fuzz/generator/Workers.h"
#include <algorithm>
#include <map>

namespace hunch::fuzz {

namespace {

/// The modes that force compilation have compiled a method by then.
constexpr int kWarmIterations = 1050;
/// Enough for a method that has trapped to be compiled again.
constexpr int kIterationsBetweenChanges = 400;
constexpr int kPoolSize = 8;
/// In executed instructions, for one call.
constexpr double kLeafBudget = 150;
constexpr double kRootBudget = 1800;
constexpr double kRecursionFactor = 4;

constexpr std::string_view kNoteMethods = R"(
.method public static note(I)V
    getstatic hash I
    iconst 31
    imul
    iload_0
    iadd
    putstatic hash I
    return
.end

.method static note(J)V
    lload_0
    lload_0
    iconst 29
    lushr
    ladd
    l2i
    invokestatic note(I)V
    return
.end

.method static noteThrown(Ljava/lang/Object;)V
    aload_0
    invokevirtual java/lang/Object.getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class.getName()Ljava/lang/String;
    invokevirtual java/lang/String.length()I
    invokestatic note(I)V
    return
.end
)";

constexpr std::string_view kLateMembers = R"(.field static count I

.method static <clinit>()V
    getstatic Main.hash I
    putstatic count I
    iconst 77
    invokestatic Main.note(I)V
    return
.end

.method static make()LNode;
    new Late
    dup
    getstatic count I
    invokespecial <init>(I)V
    areturn
.end
)";

class ProgramWriter {
public:
  explicit ProgramWriter(uint64_t seed)
      : outline_(seed), dice_(outline_.dice), hardships_(seed), lodgers_(seed), workers_(seed), machines_(seed),
        trees_(seed) {
    outline_.yields = workers_.areUsed();
    outline_.makesTailCalls = outline_.taste % 3 == 0;
  }

  std::string write() {
    choosePlan();
    for (int count = dice_.between(0, 3); count > 0; --count) addVirtualMethod();
    for (int count = dice_.between(0, 3); count > 0; --count) addStaticMethod();
    const Callee root{.name = "run"};
    members_["Main"] +=
        method("static " + root.signature(), MethodWriter(outline_, root, dice_.between(40, 200), kRootBudget).write());

    std::string text =
        ".class public Main\n.field static hash I\n.field static pool [LNode;\n.field static chosen LNode;\n"
        ".field static setting I\n.field static box Ljava/lang/Object;\n";
    for (const size_t index : outline_.stored) {
      for (const Type type : {kStoredTypes[index], kArrays[index]}) text += field("static ", type);
    }
    text += writeMain() + writeSetUp() + members_["Main"] + hardships_.methods() + std::string(kNoteMethods);
    text += "\n.interface Marker\n\n.interface Callable\n" + members_["Callable"];
    text += "\n.class abstract Base\n" + members_["Callable"] +
            method("<init>()V", lines("aload_0|invokespecial java/lang/Object.<init>()V|return"));
    text += "\n.class public Node\n.super Base\n.implements Callable\n.field seed I\n";
    for (const size_t index : outline_.stored) text += field("", kStoredTypes[index]);
    text += method("public <init>(I)V", lines("aload_0|invokespecial Base.<init>()V|aload_0|iload_1|"
                                              "putfield intValue I|aload_0|iconst_5|putfield seed I|return"));
    text += members_["Node"] + subclass("Left", "Node", ".implements Marker\n") + subclass("Right", "Node", "");
    text += subclass("Leaf", "Left", "");
    return text + subclass("Late", dice_.among(outline_.classes), kLateMembers) + lodgers_.writeLoader(outline_) +
           workers_.writeClasses() + machines_.writeClass() + trees_.writeClasses();
  }

private:
  void choosePlan() {
    iterations_ = kWarmIterations;
    for (int count = dice_.between(1, 3); count > 0; --count) {
      outline_.changes.push_back(iterations_ + dice_.between(0, 99));
      iterations_ += kIterationsBetweenChanges;
    }
    outline_.classes = {"Node", "Left", "Right", "Leaf"};
    for (size_t index = 0; index < std::size(kStoredTypes); ++index)
      if (kStoredTypes[index] == kInt || kStoredTypes[index] == kNode || dice_.oneIn(2))
        outline_.stored.push_back(index);
  }

  std::string field(std::string_view flags, Type type) {
    return fmt::format(".field {}{}{} {}\n", flags, dice_.oneIn(16) ? "volatile " : "", fieldName(type), type);
  }

  Callee newCallee() {
    Callee callee{.name = fmt::format("m{}", outline_.callees.size())};
    // More than eight do not fit in registers.
    for (int count = dice_.among({0, 0, 1, 1, 2, 2, 3, 9}); count > 0; --count)
      callee.parameters.push_back(dice_.oneIn(4)   ? kNode
                                  : dice_.oneIn(8) ? kArrays[dice_.among(outline_.stored)]
                                                   : dice_.among(kNumbers));
    callee.result = dice_.oneIn(6) ? kVoid : dice_.oneIn(2) ? dice_.among(kNumbers) : dice_.among(kStoredTypes);
    return callee;
  }

  /// Returns its cost.
  double addBody(std::string_view holder, const Callee& callee, int size, double budget) {
    MethodWriter writer(outline_, callee, size, budget);
    const std::string body = writer.write();
    const std::string header =
        fmt::format("{} {}{}", callee.isVirtual ? "public" : "static",
                    dice_.oneIn(8) && !outline_.yields ? "synchronized " : "", callee.signature());
    members_[holder] += method(header, body);
    return writer.cost();
  }

  /// Mostly the size of an accessor. Some have no override until `Late` is loaded.
  void addVirtualMethod() {
    Callee callee = newCallee();
    callee.isVirtual = true;
    members_["Callable"] += method("public abstract " + callee.signature(), "");
    const bool hasEarlyOverrides = dice_.oneIn(2);
    for (const std::string_view holder : {"Node", "Left", "Right", "Leaf", "Late"}) {
      const bool defines =
          holder == "Node" || (holder == "Late" ? !dice_.oneIn(4) : hasEarlyOverrides && dice_.oneIn(2));
      if (defines)
        callee.cost = std::max(callee.cost, addBody(holder, callee, dice_.among({3, 5, 8, 12, 25}), kLeafBudget));
    }
    outline_.callees.push_back(callee);
  }

  void addStaticMethod() {
    Callee callee = newCallee();
    callee.isRecursive = dice_.oneIn(outline_.makesTailCalls ? 2 : 6);
    if (callee.isRecursive) callee.parameters.insert(callee.parameters.begin(), kInt);
    const double factor = callee.isRecursive ? kRecursionFactor : 1;
    const int size = dice_.among({5, 12, 30, 50, 90});
    const double budget = dice_.among({kLeafBudget, kRootBudget / 2}) / factor;
    for (int count = callee.isRecursive && outline_.makesTailCalls ? dice_.between(1, 3) : 0; count > 0; --count)
      callee.relays.push_back(callee.name + std::string(count - 1, 'r'));
    callee.cost = factor * addBody("Main", callee, size, budget);
    for (Callee relay = callee; const std::string& name : callee.relays) {
      relay.name = name;
      if (name != callee.name) callee.cost = std::max(callee.cost, factor * addBody("Main", relay, size / 2, budget));
    }
    outline_.callees.push_back(callee);
  }

  std::string subclass(std::string_view name, std::string_view super, std::string_view members) {
    return fmt::format("\n.class public {}\n.super {}\n{}", name, super, members) +
           method("public <init>(I)V",
                  lines(fmt::format("aload_0|iload_1|invokespecial {}.<init>(I)V|return", super))) +
           members_[name];
  }

  std::string newStaticArray(Type type, int length) {
    return lines(fmt::format("iconst {}|{}|putstatic {} {}", length, newArrayInstruction(type), fieldName(type), type));
  }

  std::string writeSetUp() {
    std::string body = lines(fmt::format("iconst {}|anewarray Node|putstatic pool [LNode;", kPoolSize));
    for (int index = 0; index < kPoolSize; ++index) {
      if (index >= kPoolSize / 2 && dice_.oneIn(4)) continue;
      body += lines(
          fmt::format("getstatic pool [LNode;|iconst {0}|new {1}|dup|iconst {0}|invokespecial {1}.<init>(I)V|aastore",
                      index, index == 0 ? "Left" : dice_.among(outline_.classes)));
    }
    for (const size_t index : outline_.stored)
      body += newStaticArray(kArrays[index], dice_.between(kShortestArray, kLongestArray));
    body += lines("getstatic pool [LNode;|iconst_1|aaload|putstatic chosen LNode;|iconst_3|putstatic setting I");
    return method("static <clinit>()V", body + lines("return"));
  }

  /// What `main` does to the heap at a change.
  std::string writeChange() {
    switch (dice_.between(0, 6)) {
    case 0: return newStaticArray(kArrays[dice_.among(outline_.stored)], dice_.between(0, kLongestArray));
    case 1: return lines(fmt::format("iconst {}|anewarray Left|putstatic nodes [LNode;", kShortestArray));
    case 2: return lines("invokestatic java/lang/System.gc()V");
    case 3: return lines("iload_1|putstatic setting I");
    default:
      return lines(fmt::format("getstatic pool [LNode;|iconst {}|invokestatic Late.make()LNode;|aastore",
                               dice_.between(0, kPoolSize - 1)));
    }
  }

  std::string writeMain() {
    const std::string print = lines("getstatic java/lang/System.out Ljava/io/PrintStream;|getstatic hash "
                                    "I|invokevirtual java/io/PrintStream.println(I)V");
    std::string body = lines("iconst_0|istore_1") + "loop:\n";
    for (const int change : outline_.changes)
      body += lines(fmt::format("iload_1|iconst {0}|if_icmpne not{0}", change)) + print + writeChange() +
              hardships_.writeCall() + fmt::format("not{}:\n", change);
    body += lodgers_.writeTurnover(kPoolSize) + machines_.writeCall() + trees_.writeCall();
    body += "call:\n" + lines("iload_1") + lines(workers_.callOfRun()) + "called:\n" + lines("goto next");
    body += "thrown:\n" + lines("invokestatic noteThrown(Ljava/lang/Object;)V");
    body += "next:\n" + lines(fmt::format("iinc 1 1|iload_1|iconst {}|if_icmplt loop", iterations_));
    body += lines("invokestatic noteHeap()V") + print;
    body += lines("return|.catch java/lang/RuntimeException from call to called using thrown");
    return method("public static main([Ljava/lang/String;)V", body) + writeHeapCheck();
  }

  /// Adds to the hash what has been stored and perhaps never read.
  std::string writeHeapCheck() {
    std::string body;
    for (const size_t index : outline_.stored) {
      const Type type = kStoredTypes[index];
      const std::string note = type == kNode   ? "instanceof Left|invokestatic note(I)V"
                               : type == kLong ? "invokestatic note(J)V"
                               : widened(type) == kInt
                                   ? "invokestatic note(I)V"
                                   : fmt::format("{}invokestatic java/lang/Double.doubleToLongBits(D)J|"
                                                 "invokestatic note(J)V",
                                                 type == kFloat ? "f2d|" : "");
      const std::string array = fmt::format("getstatic {} {}", fieldName(kArrays[index]), kArrays[index]);
      body +=
          lines(fmt::format("getstatic {0} {1}|{2}|getstatic pool [LNode;|iconst_0|aaload|getfield Node.{0} {1}|{2}",
                            fieldName(type), type, note));
      body += lines(array + "|arraylength|istore_0") + fmt::format("next{}:\n", index);
      body += lines(fmt::format("iinc 0 -1|iload_0|iflt done{0}|{1}|iload_0|{2}aload|{3}|goto next{0}", index, array,
                                elementPrefixOf(type), note));
      body += fmt::format("done{}:\n", index);
    }
    return method("static noteHeap()V", body + lines("return"));
  }

  Outline outline_;
  Dice& dice_;
  Hardships hardships_;
  Lodgers lodgers_;
  Workers workers_;
  Machines machines_;
  Trees trees_;
  int iterations_ = 0;
  /// The generated methods of each class.
  std::map<std::string_view, std::string> members_;
};

} // namespace

std::string generateProgram(uint64_t seed) { return ProgramWriter(seed).write(); }

std::vector<std::string> memoryOptionsFor(uint64_t seed) { return Hardships(seed).options(); }

} // namespace hunch::fuzz
