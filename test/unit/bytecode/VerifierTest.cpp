#include "Fixtures.h"

#include "bytecode/Verifier.h"

#include <map>
#include <set>

namespace hunch::bytecode {
namespace {

/// T and Left extend lib/Base, whose members named "guarded", and whose constructor of an int, are protected.
class FakeHierarchy : public ClassHierarchy {
public:
  std::string_view ownName() const override { return self; }

  std::optional<bool> isInterface(std::string_view name) override {
    return load(name) ? std::optional(name == "Face") : std::nullopt;
  }

  std::optional<bool> isSubclass(std::string_view name, std::string_view superName) override {
    if (!load(name)) return std::nullopt;
    while (!name.empty() && name != superName) name = supers_.at(name);
    return !name.empty();
  }

  std::optional<bool> isInheritedProtected(const MemberRef& member) override {
    if (member.className == "java/lang/Object") return member.name == "clone" || member.name == "finalize";
    return member.className == "lib/Base" && (member.name == "guarded" || member.descriptor == "(I)V");
  }

  std::string_view self = "T";
  std::set<std::string> loaded;

private:
  bool load(std::string_view name) {
    loaded.emplace(name);
    return supers_.contains(name);
  }

  std::map<std::string_view, std::string_view> supers_ = {{"java/lang/Object", ""},
                                                          {"java/lang/String", ""},
                                                          {"java/lang/Throwable", ""},
                                                          {"Face", ""},
                                                          {"lib/Base", ""},
                                                          {"T", "lib/Base"},
                                                          {"T+0x1", "lib/Base"},
                                                          {"Left", "lib/Base"},
                                                          {"Oops", "java/lang/Throwable"}};
};

Expected<void, VerifyError> verify(const std::string& header, std::string body, FakeHierarchy& hierarchy) {
  for (char& c : body) c = c == '|' ? '\n' : c;
  return verifyClass(classOf(".class T\n.super lib/Base\n.field own I\n.method " + header + "\n" + body + "\n.end"),
                     hierarchy);
}

std::string verdict(const std::string& header, const std::string& body) {
  FakeHierarchy hierarchy;
  return errorOf(verify(header, body, hierarchy));
}

/// Leaves local 1 or local 2 on the stack.
const std::string kEither = "aload_1|iload_0|ifeq join|pop|aload_2|join: ";

TEST(Verifier, AcceptsSoundCode) {
  const std::pair<std::string, std::string> cases[] = {
      {"static m(ILT;LLeft;)Llib/Base;", kEither + "areturn"},
      {"static m(I[LT;[LLeft;)Llib/Base;", kEither + "iconst_0|aaload|areturn"},
      {"static m([[LT;)[[Llib/Base;", "aload_0|areturn"},
      {"static m([[I)[Ljava/lang/Cloneable;", "aload_0|areturn"},
      {"static m([Z)I", "aload_0|iconst_0|baload|ireturn"},
      {"static m()LT;", "aconst_null|iconst_0|aaload|areturn"},
      {"static m()[[I", "iconst_1|anewarray [I|areturn"},
      {"static m()LT;", "new T|astore_0|loop: aload_0|ifnull loop|aload_0|invokespecial <init>()V|aload_0|areturn"},
      {"static m()V", ".catch Oops from a to b using b|a: return|b: athrow"},
      {"static m([I)V", "aload_0|invokevirtual java/lang/Object.clone()Ljava/lang/Object;|return"},
      {"m()V", "aload_0|invokevirtual lib/Base.guarded()V|aload_0|invokespecial lib/Base.guarded()V|return"},
      {"<init>()V", "aload_0|iconst_0|putfield own I|aload_0|iconst_0|invokespecial "
                    "lib/Base.<init>(I)V|aload_0|getfield own I|return"},
      {"<init>()V", "aconst_null|athrow"},
  };
  for (const auto& [header, body] : cases) EXPECT_EQ(verdict(header, body), "no error") << body;
}

TEST(Verifier, RefusesTheWrongClass) {
  const std::tuple<std::string, std::string, std::string> cases[] = {
      {"static m(ILT;LOops;)Llib/Base;", kEither + "areturn", "areturn needs lib.Base, but finds Oops or T"},
      {"static m(LT;)V", "top: aload_0|getfield own I|pop|ldc \"\"|astore_0|goto top",
       "needs T, but finds T or java.lang.String"},
      {"static m(LT;)V", ".catch any from a to b using b|a: ldc \"\"|astore_0|return|b: aload_0|getfield own I|return",
       "getfield needs T"},
      {"static m(LT;)V", "aload_0|athrow", "needs java.lang.Throwable"},
      {"static m(LT;)V", "aload_0|putstatic f LLeft;|return", "putstatic needs Left"},
      {"static m(LT;)V", "lconst_0|aload_0|iconst_0|invokestatic f(JLLeft;I)V|return", "invokestatic needs Left"},
      {"static m(LT;)V", "aload_0|arraylength|return", "needs an array, but finds T"},
      {"static m([I)V", "aload_0|iconst_0|aaload|return", "needs an array of objects, but finds int[]"},
      {"static m([I)V", "aload_0|iconst_0|lconst_0|lastore|return", "needs an array of longs"},
      {"static m([I)[Ljava/lang/Object;", "aload_0|areturn", "needs java.lang.Object[]"},
      {"static m([Z)[B", "aload_0|areturn", "needs byte[]"},
      {"static m([[I)LFace;", "aload_0|areturn", "needs Face"},
      {"static m()V", ".catch Left from a to b using b|a: return|b: return", "catches Left, which is not a Throwable"},
      {"m(LLeft;)V", "aload_1|invokespecial lib/Base.f()V|return", "invokespecial needs T"},
      {"m()V", "aload_0|invokespecial Left.f()V|return", "names Left, which is not this class"},
      {"m()V", "aload_0|invokespecial interface Face.f()V|return", "direct superinterface"},
  };
  for (const auto& [header, body, message] : cases) EXPECT_THAT(verdict(header, body), HasSubstr(message));
}

TEST(Verifier, TracksUninitializedObjects) {
  const std::tuple<std::string, std::string, std::string> cases[] = {
      {"static m()LT;", "new T|areturn", "finds the uninitialized object from bci 0"},
      {"static m()V", "new T|checkcast T|return", "finds the uninitialized object"},
      {"static m([LT;)V", "aload_0|iconst_0|new T|aastore|return", "finds the uninitialized object"},
      {"static m()LT;", "new T|new T|invokespecial <init>()V|areturn", "finds the uninitialized object from bci 0"},
      {"static m()V", "new T|invokespecial lib/Base.<init>()V|return", "calls a constructor of lib.Base on a new T"},
      {"static m()V", "new T|dup|invokespecial <init>()V|invokespecial <init>()V|return",
       "needs a new object, but finds T"},
      {"static m()V", "aconst_null|astore_0|top: aload_0|pop|new T|astore_0|goto top", "uninitialized on some path"},
      {"static m()V",
       ".catch any from a to b using b|new T|astore_0|a: aload_0|invokespecial <init>()V|return|b: aload_0|return",
       "uninitialized on some path"},
      {"<init>()V", "return", "has not called super() or this()"},
      {"<init>(I)V", "iload_1|ifeq out|aload_0|invokespecial lib/Base.<init>()V|out: return", "has not called super()"},
      {"<init>()V", ".catch any from a to b using b|a: aload_0|invokespecial lib/Base.<init>()V|return|b: return",
       "has not called super()"},
      {"<init>()V", "aload_0|invokespecial java/lang/Object.<init>()V|return",
       "constructor of java.lang.Object on a new T"},
      {"<init>()V", "aload_0|getfield own I|return", "finds an uninitialized this"},
      {"<init>()V", "aload_0|iconst_0|putfield inherited I|return", "finds an uninitialized this"},
  };
  for (const auto& [header, body, message] : cases) EXPECT_THAT(verdict(header, body), HasSubstr(message));
}

TEST(Verifier, GuardsProtectedMembers) {
  for (const char* body :
       {"aload_0|getfield lib/Base.guarded I|return", "aload_0|invokevirtual lib/Base.guarded()V|return",
        "new lib/Base|iconst_0|invokespecial lib/Base.<init>(I)V|return",
        "iconst_0|newarray int|invokevirtual java/lang/Object.finalize()V|return"})
    EXPECT_THAT(verdict("static m(LLeft;)V", body), HasSubstr("uses the protected")) << body;
}

TEST(Verifier, LoadsOnlyWhatAUseNeeds) {
  FakeHierarchy hierarchy;
  EXPECT_TRUE(verify("static m(ILMissing;LAbsent;)LFace;", kEither + "areturn", hierarchy));
  EXPECT_THAT(hierarchy.loaded, ElementsAre("Face"));
  EXPECT_TRUE(verify("static m(LMissing;)LT;", "aload_0|areturn", hierarchy).error().classFailedToLoad);
  EXPECT_FALSE(verify("static m(LLeft;)LT;", "aload_0|areturn", hierarchy).error().classFailedToLoad);
}

TEST(Verifier, KeepsAHiddenClassApartFromItsNamesake) {
  FakeHierarchy hierarchy;
  hierarchy.self = "T+0x1";
  EXPECT_TRUE(verify("m()Llib/Base;", "aload_0|getfield own I|aload_0|areturn", hierarchy));
  EXPECT_THAT(errorOf(verify("m()LT;", "aload_0|areturn", hierarchy)), HasSubstr("needs T, but finds T+0x1"));
  EXPECT_THAT(errorOf(verify("m(LT;)I", "aload_1|getfield own I|ireturn", hierarchy)), HasSubstr("needs T+0x1"));
}

TEST(Verifier, NamesTheMethodAndTheLine) {
  EXPECT_EQ(verdict("static m()V", "nop|iadd"), "T.m()V (T.hasm:6), bci 1: iadd needs an int, but the stack is empty");
}

} // namespace
} // namespace hunch::bytecode
