#pragma once

#include "backend/Barriers.h"
#include "backend/LowerToLlvm.h"
#include "ir/Graph.h"
#include "runtime/GuardSweep.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace hunch::backend {

/// Translates one graph to LLVM IR. The members are defined by topic, in the Lower*.cpp files.
class Lowering {
public:
  Lowering(const ir::Graph& graph, const Flags& flags, llvm::Module& module, runtime::CompiledCode& code);

  llvm::Function& run(const std::string& symbol);

private:
  using Node = ir::Node;
  using Value = llvm::Value;
  using Values = llvm::ArrayRef<Value*>;
  using Emit = llvm::function_ref<Value*()>;

  // Control flow.
  void lowerBlock(const ir::Block& block);
  Value* lower(const Node& node);
  Value* lowerParameter(const Node& node);
  void lowerTerminator(const Node& node);
  void lowerGuard(const Node& guard);
  void lowerTrap(const Node& node);
  void lowerReturn(const Node& node);
  /// `result` is null for a void method.
  void pollBeforeReturn(Value* result);
  void returnNothing();
  llvm::BasicBlock* newBlock();
  /// Runs `common` if the condition holds, which it almost always does, and else `rare`. Each may be null, and each
  /// returns its value or null. Returns the value of the one that ran.
  Value* choose(Value* condition, Emit common, Emit rare, uint32_t odds = 100'000);
  Value* valueOf(const Node* node);
  Value* input(const Node& node, size_t index) { return valueOf(node.inputs[index]); }
  llvm::Type* typeOf(ir::Type type);

  // Arithmetic.
  Value* lowerArithmetic(const Node& node);
  Value* lowerFloatingPoint(const Node& node, Value* left, Value* right);
  Value* lowerDivision(const Node& node, Value* left, Value* right);
  Value* lowerConversion(const Node& node);
  Value* lowerMath(const Node& node);

  // Memory.
  struct Place {
    Value* address;
    ir::BasicType type;
    llvm::MDNode* aliasing; ///< Null if the place may be any other.
  };
  Place placeOfElement(ir::BasicType type, Value* array, Value* index);
  Value* lowerAccess(const Node& node);
  void lowerCopy(const Node& node);
  Place placeOf(const Node& access);
  void markCard(const Node& store, Value* address);
  Value* lowerAllocation(const Node& node);
  Value* lowerBox(const Node& node);
  Value* lowerMetadataQuery(const Node& node);
  Value* loadClass(Value* object);
  Value* isSubtype(Value* type, const runtime::Class& wanted);
  /// The address of the entry that a class's interface table tries first.
  Value* firstInterfaceEntry(Value* type, const runtime::Class& interface);
  Value* loadMetadata(llvm::Type* type, Value* address, size_t offset);
  Value* loadRoot(Value* root);
  Value* fieldAddress(Value* object, int64_t offset);
  Value* threadField(size_t offset);
  Value* loadThread(llvm::Type* type, size_t offset);
  void storeThread(size_t offset, Value* value);
  llvm::MDNode* aliasClass(const runtime::Field& field);
  llvm::MDNode* aliasClass(const llvm::Twine& name);
  llvm::Type* storageTypeOf(ir::BasicType type);
  Value* widen(Value* stored, ir::BasicType type);

  // Calls.
  Value* lowerCall(const Node& node);
  Value* lowerInvoke(const Node& node);
  /// Returns whether it has locked or unlocked, which it does where no other lock or thread is involved.
  Value* tryLocking(const Node& node);
  llvm::CallInst* callWithState(const Node& node, llvm::Type* result, Value* callee, Values arguments);
  /// Under the guard sweep, counts the visits to a call that was just made, and lets `evicting` replace its target.
  void sweepCall(llvm::CallInst& call, const void* runtime::GuardSweep::EvictingStubs::* evicting);
  /// Counts a visit to the site with the last state. Returns whether to force a trap, or null for never.
  Value* visitSite(runtime::GuardSweep::Kind kind);
  Value* callRuntime(const Node& node, const runtime::SlowPath& slowPath, llvm::Type* result, Values arguments);
  llvm::CallInst* callLeaf(const runtime::SlowPath& slowPath, llvm::Type* result, Values arguments);
  Value* stub(const char* symbol);
  /// Calls pass floating point as its bits.
  Value* toBits(Value* value);
  llvm::Type* bitsTypeOf(ir::Type type);
  Value* fromBits(Value* bits, ir::Type type) { return builder_.CreateBitCast(bits, typeOf(type)); }
  Value* address(const void* pointer) { return builder_.getInt64(reinterpret_cast<uintptr_t>(pointer)); }

  const ir::Graph& graph_;
  const Flags& flags_;
  llvm::Module& module_;
  llvm::LLVMContext& context_;
  runtime::CompiledCode& code_;
  runtime::GuardSweep* sweep_;
  const bool pollsOnReturn_;
  llvm::IRBuilder<> builder_;
  llvm::PointerType* reference_;
  llvm::Function* function_ = nullptr;
  std::vector<Value*> values_;             ///< By node id.
  std::vector<llvm::BasicBlock*> entries_; ///< By block id: the first of the LLVM blocks that it became.
  std::vector<llvm::BasicBlock*> exits_;   ///< And the last.
  /// The objects allocated since the last safepoint in this block that are sure to be young.
  llvm::SmallPtrSet<const Node*, 4> youngObjects_;
};

} // namespace hunch::backend
