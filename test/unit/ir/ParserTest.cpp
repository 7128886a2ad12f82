#include "ir/text/Parser.h"

#include "../runtime/RuntimeFixture.h"
#include "bytecode/assembly/Lexer.h"
#include "ir/text/Printer.h"

#include <gmock/gmock.h>

namespace hunch::ir {
namespace {

using testing::HasSubstr;

class ParserTest : public runtime::RuntimeTest {
protected:
  void SetUp() override {
    boot(R"(.class T
            .field x I
            .method static m()V
                sipush 1
                return
            .end
            .method static native twice()V
            .end
            .method static native twice(I)V
            .end)");
  }

  /// The graphs printed again, or the error. '|' stands for a line break.
  std::string read(std::string text) {
    std::ranges::replace(text, '|', '\n');
    std::deque<Graph> graphs;
    const auto newGraph = [&](runtime::MethodVersion& version, std::optional<uint32_t> osrBci) -> Graph& {
      return graphs.emplace_back(version, osrBci);
    };
    const Expected<void> parsed = parse(thread(), loader(), *bytecode::tokenize(text), newGraph);
    thread().takeException();
    return parsed ? print(graphs.back()) : parsed.error().message;
  }
};

TEST_F(ParserTest, OrdersBlocksAndFindsPredecessors) {
  EXPECT_EQ(read("graph T::m version 1|b9:|jump to b4|b2:|return|b4:|jump to b2"),
            "graph T::m()V\nb0:\n  jump to b1\nb1: from b0\n  jump to b2\nb2: from b1\n  return");
}

TEST_F(ParserTest, SaysWhatIsWrongWithAHeader) {
  EXPECT_THAT(read(""), HasSubstr("expected a line such as 'graph"));
  EXPECT_EQ(read("graph U::m"), "1:7: cannot load the class U");
  EXPECT_EQ(read("graph T::n"), "1:10: T declares no method n");
  EXPECT_THAT(read("graph T::twice"), HasSubstr("needs its descriptor"));
  EXPECT_THAT(read("graph T::twice(I)V"), HasSubstr("has no bytecode"));
  EXPECT_THAT(read("graph T::m osr 1"), HasSubstr("no reachable instruction at bci 1"));
  EXPECT_THAT(read("graph T::m version 3"), HasSubstr("the graph is newer"));
  EXPECT_THAT(read("graph T::m|return"), HasSubstr("2:1: expected a block"));
}

TEST_F(ParserTest, SaysWhatIsWrongWithABlock) {
  const std::pair<std::string, const char*> kCases[] = {
      {"%0:int = plus 1, 2", "3:10: expected an operation, but found 'plus'"},
      {"%0:word = neg 1", "expected a type"},
      {"%0:int = neg %1", "%1 is not defined"},
      {"%0:int = neg 1|%0:int = neg 2", "4:1: %0 is defined twice"},
      {"%1000000:int = neg 1", "at most 999999"},
      {"%0:int = neg 2147483648", "out of range for an int"},
      {"%0:int = neg _", "only a frame may have an empty slot"},
      {"%0:state = neg 1", "'neg' cannot have the type state"},
      {"%0:int = load_field T.y", "T declares no field y"},
      {"%0:ref = new_array T 1", "'new_array' cannot make a T"},
      {"%0:int = call_leaf Absent", "expected the name of a slow path"},
      {"%0:state = frame T::m:0 execute _ state %0", "must be defined before"},
      {"%0:ref = virtual T 1", "takes no inputs and no state"},
      {"trap bet luck@T::m:0", "expected a bet"},
      {"trap bet non_null@T::m:9", "no reachable instruction at bci 9"},
      {"%0:int = neg 1|%1:int = phi", "a phi must come before"},
      {"jump to b1", "there is no block b1"},
      {"jump to b0", "nothing may jump to the first block"},
      {"return|b1:|return", "b1 cannot be reached"},
      {"jump to b1|b1:|%0:int = phi 1|return", "b1 must list the blocks that lead to it"},
      {"switch 1 2=>b2 to b1|b1:|return", "case 2 must lead to a successor"},
      // The verifier has the last word.
      {"", "bad graph: b0: has no terminator"},
      {"%0:int = load_field T.x|return", "has the wrong number of inputs"},
      {"%0:int = math Abs|return", "has the wrong number of inputs"},
      {"%0:int = neg 1|poll state %0|return", "has a malformed state"},
      {"%0:state = snapshot|poll state %0|return", "has a malformed state"},
  };
  for (const auto& [block, problem] : kCases) EXPECT_THAT(read("graph T::m|b0:|" + block), HasSubstr(problem)) << block;
}

} // namespace
} // namespace hunch::ir
