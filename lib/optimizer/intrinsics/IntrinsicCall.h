#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// A call of a library method that gets special code. Each function returns the result, as for a call.
struct IntrinsicCall {
  Scope& scope;
  const codegen::Intrinsic& intrinsic;
  runtime::Method& target;
  Nodes arguments;

  enum class Others : uint8_t {
    AreRare, ///< It is worth a bet that there are none.
    AreCommon,
  };
  /// Expands the cases that the intrinsic covers, and leaves the others to the method itself.
  ir::Node* expandOrCall(Test isCovered, llvm::function_ref<ir::Node*()> expand, Others others = Others::AreRare) const;

  /// As Intrinsic::Kind::Attempt.
  ir::Node* attempt() const;
  /// As Intrinsic::Kind::Leaf.
  ir::Node* leaf() const;
  /// What is declared of the result.
  ir::Stamp resultStamp() const;

private:
  ir::Node* callSlowPath(ir::Type result) const;
};

} // namespace hunch::optimizer
