#pragma once

#include "backend/References.h"
#include "backend/SymbolTable.h"
#include "ir/Graph.h"

namespace hunch::backend {

/// A lowered graph on its way into LLVM's IR: where instructions go, and what each node has become. The functions below
/// it translate one family of nodes each, and return the node's value or null.
class Translation {
public:
  Translation(const ir::Graph& graph, llvm::Module& module, SymbolTable& symbols)
      : builder(module.getContext()), module(module), symbols_(symbols), values_(graph.nodeCount()) {}

  llvm::IRBuilder<> builder;
  llvm::Module& module;
  /// Set by the first node that compresses or expands.
  std::optional<Compression> compression;

  void define(const ir::Node& node, llvm::Value* value) { values_[node.id] = value; }
  llvm::Value* valueOf(const ir::Node* node);
  llvm::Value* input(const ir::Node& node, size_t index) { return valueOf(node.inputs[index]); }

  llvm::Type* typeOf(ir::Type type);
  /// Converts between a value and the register that carries it, if the two types differ.
  llvm::Value* reinterpret(llvm::Value* value, llvm::Type* type);
  /// LLVM's tag for the accesses to a region. Null for those that may be anywhere.
  llvm::MDNode* aliasTagOf(const ir::Region& region);
  llvm::MDNode* weightsOf(llvm::ArrayRef<uint64_t> counts);
  llvm::BasicBlock* newBlock();

private:
  SymbolTable& symbols_;
  std::vector<llvm::Value*> values_; ///< By node id.
  llvm::DenseMap<std::tuple<unsigned, unsigned, const void*>, llvm::MDNode*> aliasTags_;
};

llvm::Value* translateArithmetic(Translation& translation, const ir::Node& node);
llvm::Value* translateConversion(Translation& translation, const ir::Node& node);
llvm::Value* translateMath(Translation& translation, const ir::Node& node);

llvm::Value* translateLoad(Translation& translation, const ir::Node& node);
llvm::Value* translateStore(Translation& translation, const ir::Node& node);
llvm::Value* translateExchange(Translation& translation, const ir::Node& node);
llvm::Value* translateLocate(Translation& translation, const ir::Node& node);
llvm::Value* translateCompression(Translation& translation, const ir::Node& node);

/// Adds the call's state, if it has one, to `code`. Its index there becomes the statepoint's id.
llvm::Value* translateCall(Translation& translation, const ir::Node& node, runtime::CompiledCode& code);

/// LLVM guarantees a tail call only between functions of one type. This is that type, with a word for each register.
llvm::FunctionType* tailCallSignature(Translation& translation);
llvm::Value* translateTailCall(Translation& translation, const ir::Node& node);

/// Defines the function `name` in the module.
llvm::Function& translateGraph(Translation& translation, const ir::Graph& graph, llvm::StringRef name,
                               runtime::CompiledCode& code);

} // namespace hunch::backend
