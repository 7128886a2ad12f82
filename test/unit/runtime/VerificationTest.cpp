#include "RuntimeFixture.h"

#include <gmock/gmock.h>

namespace hunch::runtime {
namespace {

using testing::HasSubstr;

class VerificationTest : public RuntimeTest {
protected:
  /// Boots with a class T, whose superclass is in another package, and whose one method has the given text.
  void bootWith(const std::string& method) {
    boot(".class public lib/Base\n.field protected count I\n.class T\n.super lib/Base\n.method " + method + "\n.end");
  }
  std::string errorOfLinking(Class& type) {
    const bool linked = linkClass(thread(), type);
    EXPECT_NE(linked, thread().hasException());
    return takeError();
  }
};

TEST_F(VerificationTest, AnIllTypedClassFailsToLinkEveryTime) {
  bootWith("m(Llib/Base;)LT;\naload_1\nareturn");
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_EQ(errorOfLinking(load("T")),
              "VerifyError: T.m(Llib/Base;)LT; (test.hasm:7), bci 1: areturn needs T, but finds lib.Base");
}

TEST_F(VerificationTest, AClassThatAUseNeedsMustLoad) {
  bootWith("m(LMissing;)LT;\naload_1\nareturn");
  EXPECT_EQ(errorOfLinking(load("T")), "NoClassDefFoundError: Missing");
}

TEST_F(VerificationTest, AProtectedFieldNeedsAReceiverOfThisClass) {
  bootWith("m(Llib/Base;)I\naload_0\ngetfield lib/Base.count I\naload_1\ngetfield lib/Base.count I\nireturn");
  EXPECT_THAT(errorOfLinking(load("T")), HasSubstr("bci 5: getfield uses the protected lib.Base.count"));
}

TEST_F(VerificationTest, AHiddenClassIsNotItsNamesake) {
  bootWith("m()LT;\naload_0\nareturn");
  EXPECT_EQ(errorOfLinking(load("T")), "");
  EXPECT_THAT(errorOfLinking(*define(loader(), "T", {.hidden = true})), HasSubstr("needs T, but finds T+0x"));
}

} // namespace
} // namespace hunch::runtime
