#include "RuntimeFixture.h"
#include "bytecode/Bytes.h"
#include "bytecode/Code.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/Members.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace hunch::runtime {
namespace {

using bytecode::Opcode;
using testing::ElementsAre;
using testing::StartsWith;

/// The text of a method `m()V`.
std::string methodM(std::string_view flags) {
  return fmt::format("\n.method {} m()V\n{}.end\n", flags, flags.ends_with("abstract") ? "" : "return\n");
}

class ClassesTest : public RuntimeTest {
protected:
  Method& m(std::string_view holder) { return *load(holder).findMethod("m", "()V"); }
  std::string_view selected(std::string_view receiver, std::string_view resolved) {
    return load(receiver).select(m(resolved))->holder->name;
  }
  std::string errorOfCalling(std::string_view receiver, std::string_view resolved) {
    Method& target = *load(receiver).select(m(resolved));
    call(thread(), target, {newInstance(thread(), load(receiver))});
    return takeError();
  }
  std::string errorOfLoading(std::string_view name) {
    loadClass(thread(), loader(), name);
    return takeError();
  }
};

TEST_F(ClassesTest, SmallFieldsFillTheSuperclassPadding) {
  flags.UseCompressedOops = false;
  boot(R"(.class A
          .field a B
          .field r Ljava/lang/Object;
          .class B
          .super A
          .field j J
          .field i I
          .field s S
          .field b B
          .field q [I)");
  const Class& type = load("B");
  EXPECT_EQ(load("A").instanceSize, 24U);
  EXPECT_EQ(type.findField("b")->offset, 13);
  EXPECT_EQ(type.findField("s")->offset, 14);
  EXPECT_EQ(type.findField("i")->offset, 8);
  EXPECT_EQ(type.instanceSize, 40U);
  EXPECT_THAT(type.referenceOffsets, ElementsAre(16, 24));
}

TEST_F(ClassesTest, ACompressedReferenceTakesFourBytes) {
  boot(".class A\n.field r LA;\n.field q [I");
  EXPECT_EQ(load("A").instanceSize, 16U);
  EXPECT_THAT(load("A").referenceOffsets, testing::UnorderedElementsAre(8, 12));
  EXPECT_EQ(load("[LA;").elementSize, 4U);
}

TEST_F(ClassesTest, StaticsHaveTheirConstantsAndAreRoots) {
  boot(R"(.class A
          .field static d D = 1.5
          .field static b B = -3
          .field static r Ljava/lang/Object;)");
  const Class& type = load("A");
  EXPECT_EQ(loadValue(type.findField("d")->staticAddress(), BasicType::Double).asDouble(), 1.5);
  EXPECT_EQ(loadValue(type.findField("b")->staticAddress(), BasicType::Byte).asInt(), -3);
  const Handle object(thread(), newObject());
  const Root slot = type.findField("r")->root();
  *slot = object;
  engine().heap().collect(heap::CollectionKind::Young);
  EXPECT_EQ(*slot, object.get());
}

TEST_F(ClassesTest, SubtypingHoldsBeyondTheDisplay) {
  std::string text = ".class C0\n";
  for (int i = 1; i < 12; ++i) text += fmt::format(".class C{}\n.super C{}\n", i, i - 1);
  boot(text);
  for (int i = 0; i < 12; ++i)
    for (int j = 0; j < 12; ++j)
      EXPECT_EQ(load(fmt::format("C{}", i)).isSubtypeOf(load(fmt::format("C{}", j))), i >= j) << i << " " << j;
}

TEST_F(ClassesTest, ArraysAreCovariantInReferencesOnly) {
  boot(".interface abstract I\n.class A\n.implements I");
  const auto is = [&](std::string_view sub, std::string_view super) { return load(sub).isSubtypeOf(load(super)); };
  EXPECT_TRUE(is("[LA;", "[LI;"));
  EXPECT_TRUE(is("[LI;", "[Ljava/lang/Object;"));
  EXPECT_TRUE(is("[[I", "[Ljava/lang/Cloneable;"));
  EXPECT_TRUE(is("[I", "java/io/Serializable"));
  EXPECT_FALSE(is("[I", "[Ljava/lang/Object;"));
  EXPECT_FALSE(is("[I", "[J"));
  EXPECT_FALSE(is("[LI;", "[LA;"));
  EXPECT_FALSE(is("java/lang/Object", "[LA;"));
}

TEST_F(ClassesTest, AClassFindsEachOfHundredsOfInterfaces) {
  std::string text;
  std::string implemented;
  for (int i = 0; i < 400; ++i) {
    text += fmt::format(".interface abstract I{}\n", i);
    if (i % 3 == 0) implemented += fmt::format(" I{}", i);
  }
  boot(text + ".class A\n.implements" + implemented);
  for (int i = 0; i < 400; ++i) load(fmt::format("I{}", i));
  for (int i = 0; i < 400; ++i) EXPECT_EQ(load("A").isSubtypeOf(load(fmt::format("I{}", i))), i % 3 == 0) << i;
}

TEST_F(ClassesTest, APackagePrivateMethodIsOverriddenOnlyThroughItsPackage) {
  boot(".class public p/A" + methodM("") + ".class public q/B\n.super p/A" + methodM("public") +
       ".class public p/C\n.super q/B" + methodM("public") + ".class public q/D\n.super p/C" + methodM("public"));
  EXPECT_EQ(selected("q/B", "p/A"), "p/A");
  EXPECT_TRUE(m("p/A").hasOneTarget.holds());
  EXPECT_EQ(selected("p/C", "p/A"), "p/C");
  EXPECT_EQ(selected("p/C", "q/B"), "p/C");
  EXPECT_FALSE(m("p/A").hasOneTarget.holds() || m("q/B").hasOneTarget.holds());
  EXPECT_EQ(selected("q/D", "p/A"), "q/D");
}

TEST_F(ClassesTest, ANarrowedOverrideKeepsItsOwnSlot) {
  boot(".class public p/A" + methodM("public") + ".class public p/B\n.super p/A" + methodM("") +
       ".class public q/C\n.classversion 51\n.super p/B" + methodM("public") +
       ".class public q/Old\n.classversion 50\n.super p/B" + methodM("public"));
  EXPECT_EQ(selected("q/Old", "p/A"), "p/B");
  EXPECT_EQ(selected("q/C", "p/A"), "q/C");
  EXPECT_EQ(selected("q/C", "p/B"), "p/B");
}

TEST_F(ClassesTest, SelectionPrefersClassesThenTheMostSpecificDefault) {
  boot(".interface abstract I" + methodM("public") + ".interface abstract J\n.implements I" + methodM("public") +
       ".class A\n.implements I\n.class B\n.super A\n.implements J\n.class C" + methodM("public") +
       ".class D\n.super C\n.implements J\n.class E\n.super B" + methodM("private"));
  EXPECT_EQ(selected("A", "I"), "I");
  EXPECT_EQ(selected("B", "I"), "J");
  EXPECT_EQ(selected("D", "I"), "C");
  EXPECT_EQ(selected("E", "I"), "J");
  EXPECT_EQ(load("C").select(m("I")), nullptr);
}

TEST_F(ClassesTest, AFailedSelectionThrowsWhenCalled) {
  boot(".interface abstract I" + methodM("public") + ".interface abstract J" + methodM("public") +
       ".interface abstract K\n.implements I" + methodM("public abstract") +
       ".class Both\n.implements I J\n.class None\n.implements K\n.class Shy\n.implements I" + methodM(""));
  EXPECT_EQ(errorOfCalling("Both", "I"), "IncompatibleClassChangeError: Conflicting default methods: I.m J.m");
  EXPECT_THAT(errorOfCalling("None", "I"), StartsWith("AbstractMethodError: Receiver class None does not define"));
  EXPECT_EQ(errorOfCalling("Shy", "I"), "IllegalAccessError: 'void Shy.m()'");
}

TEST_F(ClassesTest, BadHierarchiesAreRefusedEachTime) {
  boot(".class A\n.super B\n.class B\n.super A\n.class final F\n.class G\n.super F\n.class H\n.implements F\n"
       ".class Orphan\n.super Missing");
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_EQ(errorOfLoading("A"), "ClassCircularityError: A");
    EXPECT_THAT(errorOfLoading("G"), StartsWith("IncompatibleClassChangeError: class G cannot inherit from final"));
    EXPECT_THAT(errorOfLoading("H"), StartsWith("IncompatibleClassChangeError: class H can not implement F"));
    EXPECT_EQ(errorOfLoading("Orphan"), "NoClassDefFoundError: Missing");
  }
}

TEST_F(ClassesTest, OnlyAHiddenClassMayBeDefinedTwice) {
  boot(".class p/A");
  const Class* hidden = define(loader(), "p/A", {.hidden = true});
  ASSERT_TRUE(hidden);
  EXPECT_THAT(hidden->externalName(), StartsWith("p.A/0x"));
  EXPECT_EQ(findLoadedClass(loader(), "p/A"), nullptr);
  EXPECT_TRUE(isSameRuntimePackage(*hidden, load("p/A")));
  EXPECT_EQ(define(loader(), "p/A"), nullptr);
  EXPECT_THAT(takeError(), StartsWith("LinkageError: loader 'app' attempted duplicate class definition for p.A."));
}

TEST_F(ClassesTest, ConstraintsAreTransitiveAndBindLaterLoads) {
  boot(".class A");
  ClassLoader& second = createClassLoader(engine(), nullptr);
  ClassLoader& third = createClassLoader(engine(), nullptr);
  EXPECT_TRUE(engine().classes().constrain("A", second, third));
  EXPECT_TRUE(engine().classes().constrain("A", loader(), second));
  load("A");
  EXPECT_EQ(define(third, "A"), nullptr);
  EXPECT_THAT(takeError(), StartsWith("LinkageError: loader constraint violation"));

  ClassLoader& independent = createClassLoader(engine(), nullptr);
  EXPECT_NE(define(independent, "A"), nullptr);
  EXPECT_FALSE(engine().classes().constrain("A", third, independent));
}

TEST_F(ClassesTest, ANestNeedsTheWordOfBothSides) {
  boot(".class Host\n.nestmembers In\n.class In\n.nesthost Host\n.class Out\n.nesthost Host\n.class Lost\n.nesthost "
       "Missing");
  EXPECT_TRUE(areNestmates(thread(), load("In"), load("Host")));
  EXPECT_FALSE(areNestmates(thread(), load("Out"), load("Host")));
  EXPECT_EQ(nestHostOf(thread(), load("Lost")), &load("Lost"));
  EXPECT_EQ(takeError(), "");
}

TEST_F(ClassesTest, PeekingSeesOnlyUsesThatLink) {
  boot(R"(.class A
          .field final f I
          .method m()V
              aload this
              invokevirtual m()V
              aload this
              getfield f I
              pop
              return
          .end
          .classversion 61)");
  Method& from = m("A");
  const uint32_t field = bytecode::readU2(&from.code()->bytes[6]);
  EXPECT_EQ(peekCall(from, 1), nullptr);
  const ResolvedCall* call = resolveCall(thread(), from, 1);
  ASSERT_TRUE(call);
  EXPECT_EQ(call->dispatch, Dispatch::Virtual);
  EXPECT_EQ(peekCall(from, 1), call);

  EXPECT_EQ(peekField(from, Opcode::Getfield, field), nullptr);
  EXPECT_NE(resolveField(thread(), from, Opcode::Getfield, field), nullptr);
  EXPECT_NE(peekField(from, Opcode::Getfield, field), nullptr);
  EXPECT_EQ(peekField(from, Opcode::Getstatic, field), nullptr);
  EXPECT_EQ(peekField(from, Opcode::Putfield, field), nullptr);
}

} // namespace
} // namespace hunch::runtime
