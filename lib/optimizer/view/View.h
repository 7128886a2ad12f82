#pragma once

#include "codegen/Target.h"
#include "optimizer/view/ClassView.h"
#include "optimizer/view/ConstantView.h"
#include "optimizer/view/GuestView.h"
#include "optimizer/view/ProfileView.h"
#include "runtime/classes/KeptClasses.h"

namespace hunch::optimizer {

/// All that one compilation may learn about the running VM.
///
/// Other threads load, initialize and profile while the optimizer works. So the rest of the optimizer reads only what
/// never changes about a class or a method, such as its name and its layout, and asks here for anything else. Each
/// answer that the code may rely on is recorded in `links`, and becomes a dependency of the code.
struct View {
  /// `thread` is the compiler's own, in the Stopped state. Constants become nodes of `graph`.
  View(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, ir::Graph& graph);

  const codegen::Target target;
  /// What the views have found along weak links, such as the classes in a profile. The classes that the compiled
  /// method leads to live as long as it does.
  runtime::KeptClasses kept;
  codegen::LinkView links;
  ClassView classes;
  ConstantView constants;
  ProfileView profiles;
  GuestView guests;

  /// For a graph that is built again. The profiles stay as they were first seen.
  void startAgain();
};

} // namespace hunch::optimizer
