#pragma once

#include <map>
#include <string>

namespace hunch::lab {

/// Names lambdas by their source lines, in place of `Main$$Lambda$14/0x08` and `Main::lambda$run$0`.
class LambdaNames {
public:
  /// `name` is that of the lambda's class, or of the method that holds its body.
  void add(const std::string& name, const std::string& sourceLine);

  /// The text with each such name replaced, as in "lambda@Main.java:12". A name may lack its package.
  std::string applyTo(std::string_view text) const;

private:
  std::map<std::string, std::string, std::less<>> lines_;
};

} // namespace hunch::lab
