#pragma once

#include "codegen/Transcript.h"
#include <string>
#include <vector>

namespace hunch::tiering {

/// All that one compilation learned from its view. The optimizer builds the same graph again if it is given the same.
/// A decoded script borrows its texts from the bytes.
struct Script {
  struct NamedClass {
    uint64_t identity;
    /// Otherwise only a profile or an answer of no names it, and the graph may well be the same without it.
    bool isNeeded;
  };
  /// A codegen::Question, with 1 or 0 for yes or no, or else with the number that was chosen.
  struct Answer {
    codegen::Question::Kind kind;
    uint32_t type; ///< Into `classes`, counting from 1.
    uint32_t member;
    uint64_t index;
    std::string_view name;
    uint64_t value;
  };
  struct Profile {
    uint64_t version; ///< Its identity.
    uint64_t backEdges;
    uint64_t machineCodeBytes;
    std::string_view numbers; ///< The flattened snapshot.
  };

  static Script decode(std::string_view bytes);
  std::string encode() const;

  /// The same for a question and for its answer in any script.
  static uint64_t keyOf(const codegen::Question& question);
  uint64_t keyOf(const Answer& answer) const;
  /// 0 for no class.
  uint64_t identityOf(uint32_t type) const { return type - 1 < classes.size() ? classes[type - 1].identity : 0; }

  uint32_t retirements = 0;
  bool speculates = true;
  std::vector<NamedClass> classes;
  std::vector<Answer> answers; ///< In the order in which they were first asked for.
  std::vector<Profile> profiles;
};

} // namespace hunch::tiering
