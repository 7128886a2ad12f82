#include "tiering/sampling/SampleWriter.h"

#include "interpreter/Interpreter.h"
#include "runtime/classes/Class.h"
#include "runtime/code/CodeCache.h"
#include "support/EventLog.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::tiering {

namespace {

constexpr EventLog::Delivery kDelivery = EventLog::Delivery::FileOnly;

// Past these, what has been written is forgotten and may be written again, so a long run needs no more memory.
constexpr size_t kMostPlaces = 100'000;
constexpr size_t kMostStackBytes = size_t{4} << 20;

/// `top` is the innermost method, if there is one.
std::string_view describeWork(const Sample& sample, const runtime::Method* top) {
  switch (sample.activity) {
  case Activity::Collector: return "collector";
  case Activity::BaselineCompiler: return "baseline_compiler";
  case Activity::Optimizer: return "optimizer";
  case Activity::Program: break;
  }
  if (sample.isThrowing) return "exception";
  if (top && !top->code()) return "native";
  return top && !sample.stack.isInCall ? "code" : "runtime";
}

} // namespace

void SampleWriter::forgetDyingClasses() {
  for (auto at = versions_.begin(); at != versions_.end();)
    if (const auto each = at++; (*each)->isDying()) versions_.erase(each);
  places_.clear();
}

void SampleWriter::addInterpreted(runtime::CapturedStack::Frame frame, uint32_t latestPosition) {
  auto* version = reinterpret_cast<runtime::MethodVersion*>(uintptr_t{frame.version});
  if (!versions_.contains(version)) return;
  std::optional<uint32_t> bci = interpreter::bciOfPosition(*version, latestPosition);
  if (!bci) bci = interpreter::bciOfPosition(*version, frame.position);
  activations_.push_back({{version, bci.value_or(0)}, nullptr, false});
}

void SampleWriter::addCompiled(uintptr_t pc) {
  const runtime::CompiledCode* code = cache_.find(pc);
  if (!code || !versions_.contains(code->version)) return;
  // An interrupt comes just after the instruction that took the time. Otherwise a guard would be blamed for the cache
  // misses of the load whose result it checks.
  const uint32_t finished = code->map.originBefore(pc - reinterpret_cast<uintptr_t>(code->entry));
  if (activations_.empty() && finished != 0) guard_ = code->map.origins[finished - 1].guard;

  uint32_t number = code->rangeAt(pc).origin;
  if (number == 0) return activations_.push_back({{code->version, code->osrBci.value_or(0)}, code, false});
  while (number != 0) {
    const runtime::Origin& origin = code->map.origins[number - 1];
    // Code that waits to be deoptimized may outlive a class that it has inlined.
    if (versions_.contains(origin.position.version))
      activations_.push_back({origin.position, code, origin.caller != 0});
    number = origin.caller;
  }
}

uint32_t SampleWriter::numberOf(const Activation& activation) {
  const auto& [position, code, isInlined] = activation;
  const runtime::Method& method = position.method();
  const uint32_t compileId = code ? code->compileId : 0;
  const runtime::MethodVersion& named = position.version->whole().function ? position.version->whole() : method.main;
  uint32_t& number = places_[{&named, compileId, (position.bci * 2) + (isInlined ? 1 : 0), position.guestLine}];
  if (number != 0) return number;
  number = ++lastNumber_;

  const std::string name = named.qualifiedName();
  std::vector<EventField> fields = {{"id", number}, {"method", name}, {"descriptor", method.descriptor}};
  if (method.code()) {
    fields.emplace_back("bci", position.bci);
    if (!position.file().empty()) fields.emplace_back("file", position.file());
    if (const int line = position.line(); line >= 0) fields.emplace_back("line", line);
  }
  if (code) fields.insert(fields.end(), {{"tier", code->tier}, {"code", compileId}});
  if (isInlined) fields.emplace_back("inlined", true);
  if (!method.code()) fields.emplace_back("native", true);
  if (method.isHidden) fields.emplace_back("hidden", true);
  log_.record("place", fields, kDelivery);
  return number;
}

uint32_t SampleWriter::numberOfStack() {
  if (places_.size() > kMostPlaces) places_.clear();
  if (stackBytes_ > kMostStackBytes) {
    stacks_.clear();
    stackBytes_ = 0;
  }

  std::vector<uint32_t> places;
  places.reserve(activations_.size());
  for (const Activation& activation : activations_) places.push_back(numberOf(activation));
  const llvm::StringRef key(reinterpret_cast<const char*>(places.data()), places.size() * sizeof places[0]);
  uint32_t& number = stacks_[key];
  if (number != 0) return number;
  number = ++lastNumber_;
  stackBytes_ += key.size() + sizeof(llvm::StringMapEntry<uint32_t>);
  const EventField fields[] = {{"id", number}, {"places", places}};
  log_.record("stack", fields, kDelivery);
  return number;
}

void SampleWriter::writeTime(const Sample& sample) {
  const auto frame = llvm::find_if(activations_, [](const Activation& each) { return !each.isInlined; });
  const bool hasFrame = frame != activations_.end();
  const std::string_view work = describeWork(sample, hasFrame ? &activations_.front().position.method() : nullptr);
  std::vector<EventField> fields = {{"at_us", sample.takenAt}, {"cpu_us", sample.weight}, {"in", work}};
  if (!hasFrame) return log_.record("vm_sample", fields, kDelivery);

  const runtime::Method& method = frame->position.method();
  const std::string name = frame->position.version->qualifiedName();
  fields.insert(fields.begin(), {{"method", name},
                                 {"descriptor", method.descriptor},
                                 {"compile_id", frame->code ? frame->code->compileId : 0},
                                 {"tier", frame->code ? frame->code->tier : 0}});
  fields.emplace_back("stack", numberOfStack());
  if (guard_ && work == "code") fields.emplace_back("guard", nameOf(*guard_));
  if (frame->code && sample.stack.frames[0].pc == reinterpret_cast<uintptr_t>(frame->code->entry))
    fields.emplace_back("at_entry", true);
  log_.record("sample", fields, kDelivery);
}

void SampleWriter::write(const Sample& sample) {
  activations_.clear();
  guard_.reset();
  for (const runtime::CapturedStack::Frame& frame : std::span(sample.stack.frames, sample.stack.depth)) {
    if (frame.pc != 0)
      addCompiled(frame.pc);
    else
      addInterpreted(frame, &frame == sample.stack.frames ? sample.stack.latestPosition : 0);
  }
  if (!sample.allocated) return writeTime(sample);
  if (activations_.empty()) return;

  const std::string type = sample.allocated->externalName();
  const EventField fields[] = {{"class", type}, {"bytes", sample.weight}, {"stack", numberOfStack()}};
  log_.record("allocation_sample", fields, kDelivery);
}

} // namespace hunch::tiering
