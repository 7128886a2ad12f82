// Runs a function up to tier 4, through a trap and back.
#include <hunch/Hunch.h>

#include <iostream>

int main() {
  using hunch::Type;
  hunch::Engine engine({hunch::Platform::Bare, {"-Xbatch"}});
  const hunch::MethodRef twice = engine.bindLeaf("twice", [](int x) { return 2 * x; });
  hunch::ClassBuilder math("Math");
  hunch::MethodBuilder code = math.method("fold", Type::Int, {{"x", Type::Int}}, hunch::Static);
  const hunch::Label negative = code.label();
  code.load("x").branch("iflt", negative).load("x").call(twice).ret();
  code.bind(negative).load("x").op("ineg").ret();
  engine.define(math);

  const hunch::Function fold = engine.function("Math", "fold");
  for (const int argument : {21, -7}) {
    int result = 0;
    for (int i = 0; i < 20'000; ++i) result = fold.call<int>(argument);
    auto statistics = engine.statistics();
    std::cout << result << " after " << statistics["compilations.by_tier.4"] << " compilations and "
              << statistics["deoptimizations.total"] << " traps\n";
  }
}
