// A new kind of speculation: that a call goes on passing the int that it has always passed. docs/plugins.md explains
// it.
#include "runtime/classes/ClassLoader.h"
#include "tiering/Plugins.h"

#include <mutex>

namespace {

using namespace hunch;
using runtime::BasicType;
using runtime::CodePosition;
using runtime::Method;

constexpr uint64_t kCallsToBet = 100;
constexpr uint64_t kCallsToWatch = 2000;

/// What each call has passed, for as long as that stayed the same.
class Profile {
public:
  struct Site {
    uint64_t calls = 0;
    std::vector<std::optional<int32_t>> values; ///< By argument.
  };

  bool record(CodePosition position, Method& callee, runtime::Arguments arguments) {
    const std::lock_guard lock(mutex_);
    Site& site = sites_[{position.version, position.bci, &callee}];
    site.values.resize(callee.argumentCount);
    for (size_t i = 0; i < callee.argumentCount; ++i) {
      if (callee.argumentTypes[i] != BasicType::Int) continue;
      const int32_t value = arguments[i].asInt();
      site.values[i] = site.calls == 0 || site.values[i] == value ? std::optional(value) : std::nullopt;
    }
    return ++site.calls < kCallsToWatch;
  }

  Site read(CodePosition position, Method& callee) {
    const std::lock_guard lock(mutex_);
    const auto found = sites_.find({position.version, position.bci, &callee});
    return found == sites_.end() ? Site() : found->second;
  }

  void forgetDyingClasses() {
    const std::lock_guard lock(mutex_);
    std::erase_if(sites_, [](const auto& site) {
      const auto& [caller, bci, callee] = site.first;
      return caller->isDying() || callee->holder->isDying();
    });
  }

private:
  std::mutex mutex_;
  std::map<std::tuple<runtime::MethodVersion*, uint32_t, Method*>, Site> sites_;
};

bool takesInt(const Method& method) {
  return !method.holder->loader->isBoot() && std::ranges::count(method.arguments(), BasicType::Int) > 0;
}

void bet(Profile& profile, const optimizer::CallSite& call, runtime::SpeculationKind kind) {
  const Profile::Site site = profile.read(call.position, call.callee);
  if (site.calls < kCallsToBet || !call.mayBet(kind)) return;
  for (size_t i = 0; i < site.values.size(); ++i) {
    if (!site.values[i] || call.arguments[i]->isConstant()) continue;
    ir::Node* constant = call.builder.graph.intConstant(*site.values[i]);
    call.guard(call.builder.compare(ir::Op::Equal, call.arguments[i], constant), kind,
               "argument " + std::to_string(i) + " was always " + std::to_string(*site.values[i]));
    call.arguments[i] = constant;
  }
}

} // namespace

HUNCH_PLUGIN(plugins) {
  if (!plugins.addSwitch("SpeculateOnArguments", true)) return;
  const auto profile = std::make_shared<Profile>();
  plugins.addSpeculation("constant_argument",
                         {.observes = takesInt,
                          .record = [profile](auto&&... call) { return profile->record(call...); },
                          .bet = [profile](const auto& call, auto kind) { bet(*profile, call, kind); },
                          .forgetDyingClasses = [profile] { profile->forgetDyingClasses(); }});
}
