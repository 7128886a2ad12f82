#include "profile/MethodProfile.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "heap/metadata/MetadataArena.h"
#include "profile/Contexts.h"
#include "runtime/classes/Class.h"
#include "support/Check.h"

#include "runtime/Engine.h"
#include "support/Flags.h"
#include <algorithm>
#include <numeric>

namespace hunch::profile {

namespace {

using bytecode::Opcode;

unsigned typeRowsOf(const runtime::MethodVersion& version) {
  return version.method->holder->engine->flags().TypeProfileWidth;
}

/// Those of the instruction at `bci`. None of the opcodes here has a second encoding.
size_t counterBytes(std::span<const uint8_t> code, uint32_t bci, unsigned typeRows) {
  const Opcode opcode{code[bci]};
  if (recordsTypes(opcode)) return TypeCounts::bytesFor(typeRows);
  if (bytecode::isConditionalBranch(opcode)) return sizeof(BranchCounts);
  if (bytecode::isInvoke(opcode)) return sizeof(Count);
  return bytecode::isSwitch(opcode) ? sizeof(Count) * (bytecode::SwitchTable(code, bci).size() + 1) : 0;
}

/// Calls `visit` with the bci and the first word of each instruction's counters. Returns the number of words.
template <class Visit>
size_t forEachSite(const runtime::MethodVersion& version, Visit visit) {
  if (!version.body) return 0;
  size_t words = 0;
  const unsigned typeRows = typeRowsOf(version);
  const std::span<const uint8_t> code = version.code().bytes;
  for (uint32_t bci = 0; bci < code.size(); bci = bytecode::skipInstruction(code, bci)) {
    if (bytecode::isInvoke(Opcode{code[bci]})) words += sizeof(ContextLinks) / sizeof(uint64_t);
    if (const size_t bytes = counterBytes(code, bci, typeRows)) {
      visit(bci, words);
      words += bytes / sizeof(uint64_t);
    }
  }
  return words;
}

const runtime::Class& classAt(uint32_t address) { return *reinterpret_cast<runtime::Class*>(uintptr_t{address}); }

/// The other rows move up. The dead objects are not counted as others, since no more of them can come.
void dropDyingRows(TypeCounts& types, unsigned rows) {
  unsigned kept = 0;
  for (unsigned row = 0; row < rows && types.classIn(row) != 0; ++row) {
    const bool survives = !classAt(types.classIn(row)).isDying();
    if (survives && kept != row) {
      types.classIn(kept) = types.classIn(row);
      types.countIn(kept) = types.countIn(row);
    }
    if (!survives || kept != row) types.countIn(row) = types.classIn(row) = 0;
    kept += survives ? 1 : 0;
  }
}

uint32_t trapKey(uint32_t bci, TrapReason reason) { return bci << 8 | static_cast<uint8_t>(reason); }

} // namespace

bool recordsTypes(Opcode opcode) {
  return opcode == Opcode::Invokevirtual || opcode == Opcode::Invokeinterface || opcode == Opcode::Checkcast ||
         opcode == Opcode::Instanceof || opcode == Opcode::Aastore;
}

bool hasCounters(Opcode opcode) {
  return recordsTypes(opcode) || bytecode::isConditionalBranch(opcode) || bytecode::isInvoke(opcode) ||
         bytecode::isSwitch(opcode);
}

MethodProfile& MethodProfile::of(runtime::MethodVersion& version) {
  MethodProfile* existing = version.profile.load(std::memory_order_acquire);
  if (existing) return *existing;
  const size_t words = forEachSite(version, [](uint32_t, uint32_t) {});
  auto* created = version.metadata().createWithTail<MethodProfile>(words * sizeof(uint64_t), version);
  return version.profile.compare_exchange_strong(existing, created) ? *created : *existing;
}

MethodProfile::MethodProfile(const runtime::MethodVersion& version) : typeRows(typeRowsOf(version)), version_(version) {
  wordCount_ = forEachSite(version, [&](uint32_t bci, uint32_t word) { sites_.push_back({bci, word}); });
}

ContextLinks& MethodProfile::linksAt(uint32_t bci) { return (&liveAt<ContextLinks>(bci))[-1]; }

uint64_t MethodProfile::callsAt(uint32_t bci) {
  if (!recordsTypes(Opcode{version_.code().bytes[bci]})) return liveAt<Count>(bci).value;
  const TypeCounts& types = liveAt<TypeCounts>(bci);
  uint64_t calls = types.others;
  for (unsigned row = 0; row < typeRows; ++row) calls += types.countIn(row);
  return calls;
}

bool MethodProfile::hasReceivers(uint32_t bci, unsigned classes) {
  const Opcode opcode{version_.code().bytes[bci]};
  return bytecode::isInvoke(opcode) && recordsTypes(opcode) && classes <= typeRows &&
         liveAt<TypeCounts>(bci).classIn(classes - 1) != 0;
}

bool MethodProfile::hasCallWithReceivers(unsigned classes) {
  return std::ranges::any_of(sites_, [&](const Site& site) { return hasReceivers(site.bci, classes); });
}

uint32_t MethodProfile::offsetAt(uint32_t bci) const {
  const auto site = std::ranges::lower_bound(sites_, bci, {}, &Site::bci);
  if (site == sites_.end() || site->bci != bci) return 0;
  return sizeof(MethodProfile) + (site->word * sizeof(uint64_t));
}

void MethodProfile::recordTrap(uint32_t bci, TrapReason reason) {
  const uint32_t key = trapKey(bci, reason);
  const std::lock_guard lock(mutex_);
  const auto place = std::ranges::lower_bound(traps_, key);
  if (place == traps_.end() || *place != key) traps_.insert(place, key);
}

std::vector<std::pair<uint32_t, TrapReason>> MethodProfile::traps() const {
  std::vector<std::pair<uint32_t, TrapReason>> all;
  const std::lock_guard lock(mutex_);
  all.reserve(traps_.size());
  for (const uint32_t key : traps_) all.emplace_back(key >> 8, static_cast<TrapReason>(key & 0xFF));
  return all;
}

ProfileSnapshot MethodProfile::snapshot() const {
  ProfileSnapshot copy;
  copy.source_ = this;
  copy.invocations_ = invocations.count;
  copy.words_.assign(words(), words() + wordCount_);
  const std::lock_guard lock(mutex_);
  copy.traps_ = traps_;
  if (!isRecorded_.empty()) hideUnrecordedEdges(copy);
  return copy;
}

void MethodProfile::hideUnrecordedEdges(ProfileSnapshot& snapshot) const {
  snapshot.wholeWords_ = snapshot.words_;
  for (size_t i = 0; i < sites_.size(); ++i) {
    const Opcode opcode{version_.code().bytes[sites_[i].bci]};
    if (!bytecode::isConditionalBranch(opcode) && !bytecode::isSwitch(opcode)) continue;
    for (size_t word = sites_[i].word; word < (i + 1 < sites_.size() ? sites_[i + 1].word : wordCount_); ++word)
      if (!isRecorded_[word]) snapshot.words_[word] = 0;
  }
  // Leaving a recorded path is no lost bet.
  std::erase_if(snapshot.traps_, [](uint32_t key) { return key == trapKey(key >> 8, TrapReason::UnstableIf); });
}

void MethodProfile::recordPathSince(const ProfileSnapshot& before) {
  const std::vector<uint64_t>& earlier = before.wholeWords_.empty() ? before.words_ : before.wholeWords_;
  const std::lock_guard lock(mutex_);
  for (size_t word = 0; recordsPaths_ && word < wordCount_; ++word) {
    if (words()[word] == earlier[word]) continue;
    isRecorded_.resize(wordCount_);
    isRecorded_[word] = true;
  }
}

void MethodProfile::stopRecordingPaths() {
  const std::lock_guard lock(mutex_);
  recordsPaths_ = false;
  isRecorded_.clear();
}

void MethodProfile::reportSoon() {
  for (HeatCounter* counter : {&invocations, &backEdges, &unprofiledInvocations, &unprofiledBackEdges})
    counter->reportAt = 0;
}

void MethodProfile::forgetDyingClasses() {
  for (const Site& site : sites_) {
    const Opcode opcode{version_.code().bytes[site.bci]};
    uint64_t* counters = words() + site.word;
    if (recordsTypes(opcode)) dropDyingRows(*reinterpret_cast<TypeCounts*>(counters), typeRows);
    if (!bytecode::isInvoke(opcode)) continue;
    for (ContextLink* link = reinterpret_cast<ContextLinks*>(counters)[-1]; link; link = link->next) {
      if (const runtime::Method* callee = link->callee; callee && callee->holder->isDying()) {
        link->callee = nullptr;
        link->own = nullptr;
      }
      if (MethodProfile* own = link->own ? link->own->profile.load() : nullptr) own->forgetDyingClasses();
    }
  }
}

void MethodProfile::clear() {
  invocations = backEdges = unprofiledInvocations = unprofiledBackEdges = {};
  std::fill_n(words(), wordCount_, 0);
  const std::lock_guard lock(mutex_);
  traps_.clear();
}

size_t ProfileSnapshot::wordAt(uint32_t bci) const {
  const uint32_t offset = source_->offsetAt(bci);
  HUNCH_CHECK(offset != 0, "this instruction is not profiled");
  return (offset - sizeof(MethodProfile)) / sizeof(uint64_t);
}

uint64_t ProfileSnapshot::callCountAt(uint32_t bci) const {
  return recordsTypes(Opcode{source_->version_.code().bytes[bci]}) ? typesAt(bci).total : at<Count>(bci)->value;
}

ProfileSnapshot::Types ProfileSnapshot::typesAt(uint32_t bci) const {
  const TypeCounts& counts = *at<TypeCounts>(bci);
  Types types{.others = counts.others, .nulls = counts.nulls, .total = counts.others};
  for (unsigned row = 0; row < source_->typeRows; ++row) {
    if (counts.classIn(row) == 0) continue;
    types.receivers.push_back({reinterpret_cast<runtime::Class*>(uintptr_t{counts.classIn(row)}), counts.countIn(row)});
    types.total += counts.countIn(row);
  }
  std::ranges::sort(types.receivers, std::greater(), &Receiver::count);
  return types;
}

void ProfileSnapshot::forEachClass(const std::function<void(const runtime::Class&)>& visit) const {
  for (const MethodProfile::Site& site : source_->sites_)
    if (recordsTypes(Opcode{source_->version_.code().bytes[site.bci]}))
      for (unsigned row = 0; row < source_->typeRows; ++row)
        if (const uint32_t type = reinterpret_cast<const TypeCounts*>(&words_[site.word])->classIn(row))
          visit(classAt(type));
}

std::vector<uint64_t> ProfileSnapshot::flatten(const std::function<uint32_t(const runtime::Class&)>& numberOf) const {
  std::vector<uint64_t> numbers = words_;
  for (const MethodProfile::Site& site : source_->sites_) {
    const Opcode opcode{source_->version_.code().bytes[site.bci]};
    if (bytecode::isInvoke(opcode)) numbers[site.word - 1] = 0; // Its ContextLinks.
    for (unsigned row = 0; recordsTypes(opcode) && row < source_->typeRows; ++row)
      if (uint32_t& type = reinterpret_cast<TypeCounts*>(&numbers[site.word])->classIn(row))
        type = numberOf(classAt(type));
  }
  numbers.push_back(invocations_);
  numbers.insert(numbers.end(), traps_.begin(), traps_.end());
  return numbers;
}

std::optional<ProfileSnapshot>
ProfileSnapshot::unflatten(const MethodProfile& profile, std::span<const uint64_t> numbers,
                           const std::function<const runtime::Class*(uint32_t)>& classOf) {
  if (numbers.size() <= profile.wordCount_) return std::nullopt;
  ProfileSnapshot copy;
  copy.source_ = &profile;
  copy.words_.assign(numbers.begin(), numbers.begin() + profile.wordCount_);
  copy.invocations_ = numbers[profile.wordCount_];
  copy.traps_.assign(numbers.begin() + profile.wordCount_ + 1, numbers.end());
  for (const MethodProfile::Site& site : profile.sites_) {
    if (!recordsTypes(Opcode{profile.version_.code().bytes[site.bci]})) continue;
    auto& types = *reinterpret_cast<TypeCounts*>(&copy.words_[site.word]);
    for (unsigned row = 0; row < profile.typeRows; ++row) {
      if (types.classIn(row) == 0) continue;
      types.classIn(row) = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(classOf(types.classIn(row))));
      if (types.classIn(row) == 0) types.others += types.countIn(row);
    }
  }
  return copy;
}

uint64_t ProfileSnapshot::estimateRunsAt(uint32_t bci) const {
  const std::span<const uint8_t> code = source_->version_.code().bytes;
  // Jumps are followed, but not for ever.
  for (size_t steps = 0; steps < code.size(); ++steps) {
    const bytecode::Instruction instruction = bytecode::decode(code, bci);
    if (recordsTypes(instruction.opcode)) return typesAt(bci).total + typesAt(bci).nulls;
    if (const size_t bytes = counterBytes(code, bci, source_->typeRows))
      return std::accumulate(at<uint64_t>(bci), at<uint64_t>(bci) + (bytes / sizeof(uint64_t)), uint64_t{0});
    if (instruction.opcode != Opcode::Goto && !bytecode::fallsThrough(instruction.opcode)) break;
    bci = instruction.opcode == Opcode::Goto ? instruction.operand : instruction.next();
  }
  return invocations_;
}

bool ProfileSnapshot::hasTrapped(uint32_t bci, TrapReason reason) const {
  return std::ranges::binary_search(traps_, trapKey(bci, reason));
}

size_t ProfileSnapshot::countTraps(TrapReason reason) const {
  return std::ranges::count_if(traps_, [&](uint32_t key) { return key == trapKey(key >> 8, reason); });
}

} // namespace hunch::profile
