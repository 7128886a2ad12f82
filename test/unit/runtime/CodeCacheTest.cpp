#include "runtime/code/CodeCache.h"

#include "support/Flags.h"

#include <gtest/gtest.h>

namespace hunch::runtime {
namespace {

TEST(CodeCache, JoinsNeighbouringGapsInAnyOrder) {
  constexpr size_t kPiece = 64 * kKiB;
  CodeCache cache(kMiB);
  const size_t forStubs = cache.usedBytes();
  std::vector<uint8_t*> pieces;
  while (uint8_t* piece = cache.allocate(kPiece)) pieces.push_back(piece);
  ASSERT_GE(pieces.size(), 8U);
  EXPECT_EQ(cache.usedBytes(), forStubs + (pieces.size() * kPiece));

  cache.release({pieces[1], kPiece});
  cache.release({pieces[3], kPiece});
  EXPECT_EQ(cache.allocate(2 * kPiece), nullptr);
  cache.release({pieces[2], kPiece});
  EXPECT_EQ(cache.allocate(3 * kPiece), pieces[1]);
}

} // namespace
} // namespace hunch::runtime
