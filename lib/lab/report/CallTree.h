#pragma once

#include "lab/report/RunLog.h"

namespace hunch::lab {

/// How a frame of a flame graph ran, or what else took the time.
enum class FrameKind : uint8_t { Interpreted, Baseline, Optimized, Inlined, Native, Vm };

/// The sampled stacks, merged from their outermost frames. A parent comes before its children.
struct CallTree {
  struct Node {
    size_t parent = 0; ///< The root, which is first, has itself.
    std::string name;
    FrameKind kind = FrameKind::Vm;
    double ms = 0; ///< With its children's.
    double ownMs = 0;
    const Place* place = nullptr; ///< Of one of its samples.
  };

  std::vector<Node> nodes;
};

/// It points into the log. The collector and the compilers are children of the root.
CallTree makeCallTree(const RunLog& log);

/// A line for each stack with its milliseconds, in the "collapsed" form that flame graph tools read. A frame's name
/// ends in the mark that they colour it by.
std::string formatCollapsed(const CallTree& tree);

} // namespace hunch::lab
