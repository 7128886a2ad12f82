#include "optimizer/view/View.h"

#include "runtime/Engine.h"

namespace hunch::optimizer {

View::View(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, ir::Graph& graph)
    : target(thread.engine()), classes(thread, intrinsics, links, kept),
      constants(thread, intrinsics, links, kept, graph), profiles(thread, links, kept), guests(thread.engine(), links) {
}

void View::startAgain() {
  links.rollBack(0);
  constants.forgetNodes();
}

} // namespace hunch::optimizer
