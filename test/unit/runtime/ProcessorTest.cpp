#include "runtime/Processor.h"

#include "runtime/frames/InterpreterFrame.h"

#include <gtest/gtest.h>
#include <ucontext.h>

namespace hunch::runtime {
namespace {

bool looksLikeInterpreter(greg_t frame, greg_t fp) {
  ucontext_t context = {};
  context.uc_mcontext.gregs[REG_R14] = frame;
  context.uc_mcontext.gregs[REG_RBP] = fp;
  return registersOf(&context).isInInterpreterFrame;
}

TEST(InterruptedRegisters, ShowAnInterpreterFrame) {
  EXPECT_TRUE(looksLikeInterpreter(0x7000, 0x7000 + kInterpreterHeaderBytes));
  EXPECT_FALSE(looksLikeInterpreter(0x7000, 0x7000));
}

// A wait without end keeps the largest deadline in a register. UBSan would see a signed sum overflow.
TEST(InterruptedRegisters, MayHoldAnyValue) {
  EXPECT_FALSE(looksLikeInterpreter(INT64_MAX, 0x7000));
  EXPECT_FALSE(looksLikeInterpreter(0x7000, INT64_MIN));
}

} // namespace
} // namespace hunch::runtime
