#pragma once

#include "codegen/Vocabulary.h"
#include "runtime/code/Dependency.h"
#include "runtime/linking/Resolution.h"

#include "codegen/Transcript.h"
#include <vector>

namespace hunch::codegen {

/// Tells one compilation what has been resolved and initialized so far, and records each answer that its code may rely
/// on. An answer of "not yet" is not recorded: the code then asks again when it runs. It works in any thread state.
class LinkView {
public:
  /// Null unless code is kept between runs.
  Transcript* transcript = nullptr;

  /// Every answer of a view that can change passes through one of these. `about` is as for Question::about.
  bool admits(bool holds, Question::Kind kind, const auto&... about) const {
    return transcript ? transcript->admits(Question::about(kind, about...), holds) : holds;
  }
  template <class T>
  T* admit(T* answer, Question::Kind kind, const auto&... about) const {
    return admits(answer != nullptr, kind, about...) ? answer : nullptr;
  }
  uint64_t choose(uint64_t live, Question::Kind kind, const auto&... about) const {
    return transcript ? transcript->choose(Question::about(kind, about...), live) : live;
  }

  // As the `peek` functions of Resolution.h.
  const runtime::ResolvedCall* callAt(const Method& from, uint32_t bci);
  const Field* fieldAt(const Method& from, bytecode::Opcode opcode, uint32_t index);
  Class* classAt(const Method& from, uint32_t index);
  Class* arrayClassAt(const Method& from, uint32_t bci);
  const runtime::Value* constantAt(const Method& from, uint32_t index);

  bool isInitialized(const Class& type);
  /// Whether it has been verified, so that its methods can be compiled.
  bool isLinked(const Class& type);
  /// Whether the array store at `bci` must look for a change to a stable element.
  static bool mayRewriteElement(const Method& from, uint32_t bci);

  void record(runtime::Dependency dependency) { dependencies_.push_back(dependency); }
  /// Records that the code names the class, if there is one, and returns it.
  Class* use(Class* type);
  /// Records that the code is made from the version's bytecode, and returns that.
  const runtime::MethodBody& useBodyOf(const MethodVersion& version);

  /// For a compiler that takes code back.
  size_t checkpoint() const { return dependencies_.size(); }
  void rollBack(size_t checkpoint);

  /// Each one once.
  std::vector<runtime::Dependency> dependencies() const;

private:
  std::vector<runtime::Dependency> dependencies_;
};

} // namespace hunch::codegen
