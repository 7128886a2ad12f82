#pragma once

#include "codegen/Intrinsics.h"
#include "codegen/LinkView.h"
#include "ir/Graph.h"
#include "runtime/classes/KeptClasses.h"

namespace hunch::optimizer {

/// Reads the heap, and gives what it finds as constant nodes. The collector may move an object as soon as a call here
/// returns, so the rest of the optimizer knows an object only by its Object node. There is one node for each object.
class ConstantView {
public:
  using Node = ir::Node;

  ConstantView(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, codegen::LinkView& links,
               runtime::KeptClasses& kept, ir::Graph& graph)
      : thread_(thread), intrinsics_(intrinsics), links_(links), kept_(kept), graph_(graph) {}
  ConstantView(const ConstantView&) = delete;
  ConstantView& operator=(const ConstantView&) = delete;
  ~ConstantView();

  /// The graph has been cleared.
  void forgetNodes() {
    forgottenObjects_ += objects_.size();
    objects_.clear();
    byAddress_.clear();
    numbers_.clear();
  }

  /// What the field holds now. `holder` is an Object node, or null for a static. The caller knows why that will last,
  /// and calls `relyOn` if it keeps the answer.
  Node* fieldOf(Node* holder, const runtime::Field& field);
  Node* fieldUnlessZero(Node* holder, const runtime::Field& field);
  void relyOn(const runtime::Field& field) { links_.record(runtime::Dependency::onValue(field)); }
  /// The platform's assumption that this field of this one object keeps the value that is read next, or null.
  const runtime::Assumption* watch(Node* holder, const runtime::Field& field);
  /// As StableValues::watch, for an Object node or else for the statics of a class.
  const runtime::Assumption* watchStable(Node* holder, const runtime::Class* statics = nullptr);
  /// The object that the version was made for, or null if that has died.
  Node* subjectOf(const runtime::GuestFunction& function);
  /// The method's version for an Object node, which is made if need be. Null if there is no room for it.
  runtime::MethodVersion* versionFor(const runtime::Method& specialized, Node* object);

  /// The index is in range.
  Node* elementUnlessZero(Node* array, ir::BasicType type, int32_t index);
  int32_t lengthOf(Node* array);

  Node* mirrorOf(runtime::Class& type);
  Node* appendixOf(const runtime::ResolvedCall& call);
  /// What `ldc` pushes, or null if that has not been resolved.
  Node* poolConstant(const runtime::Method& from, uint32_t index, ir::BasicType type);

  /// The numbers that share a box.
  struct BoxRange {
    int32_t lowest = 0;
    int32_t count = 0;
  };
  /// The array of those boxes, or null if the class has none yet.
  Node* sharedBoxesOf(const runtime::Class& type);
  BoxRange boxRangeOf(const runtime::Class& type);

  // These take any node, and have no answer unless it is a constant of the right class.
  runtime::Class* classNamedBy(Node* mirror);
  std::string textOf(Node* string);

  /// The call that a forwarding method stands for, given its first and last arguments.
  std::optional<runtime::ResolvedCall> foldForwarder(const runtime::Method& forwarder, Node* first, Node* last);
  /// Runs a Pure leaf on one or two Object nodes. Its result is an Int or a Ref.
  Node* evaluate(const runtime::SlowPath& leaf, ir::Type result, llvm::ArrayRef<Node*> objects);
  /// What a method that is annotated as pure has returned for these constants, or null.
  Node* rememberedResult(runtime::Method& pure, llvm::ArrayRef<Node*> arguments);

  /// The state of a hunch.Speculation.Assumption.
  struct GuestAssumption {
    const runtime::Assumption* holding; ///< Null once it has been invalidated.
    std::string label;
  };
  /// Nothing while another thread is invalidating it.
  std::optional<GuestAssumption> stateOfAssumption(Node* guest);

  /// A value or a class that a promotion has met.
  struct Promoted {
    Node* constant;       ///< Null for a class.
    runtime::Class* type; ///< Null for a value.
    uint64_t count;
    std::string description;
  };
  struct PromotionCache {
    std::vector<Promoted> entries; ///< Most frequent first.
    uint64_t misses = 0;
  };
  PromotionCache promotionsAt(runtime::CodePosition site, runtime::Method& primitive);

private:
  /// Tells a constant from all others of this compilation, in the same way in each run.
  uint64_t numberOf(Node* constant) const;

  // The thread is Running for these.
  Node* nodeOf(ir::BasicType type, runtime::Value value);
  Node* nodeOf(runtime::Object* object);

  runtime::Thread& thread_;
  const codegen::Intrinsics& intrinsics_;
  codegen::LinkView& links_;
  runtime::KeptClasses& kept_;
  ir::Graph& graph_;
  std::vector<Node*> objects_;
  llvm::DenseMap<const Node*, size_t> numbers_; ///< Into `objects_`.
  llvm::DenseMap<const runtime::Object*, Node*> byAddress_;
  uint64_t indexedAtCollection_ = 0;
  size_t forgottenObjects_ = 0;
  /// Code holds its constants weakly, so these keep them alive while it is being made.
  std::vector<runtime::Root> strongRoots_;
};

} // namespace hunch::optimizer
