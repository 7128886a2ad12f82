#include "optimizer/view/View.h"

#include "runtime/Engine.h"

namespace hunch::optimizer {

View::View(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, ir::Graph& graph)
    : target(thread.engine()), classes(thread.engine(), intrinsics, links),
      constants(thread, intrinsics, links, graph) {}

void View::startAgain() {
  links.rollBack(0);
  constants.forgetNodes();
}

} // namespace hunch::optimizer
