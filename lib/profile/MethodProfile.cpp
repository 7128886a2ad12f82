#include "profile/MethodProfile.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "heap/metadata/MetadataArena.h"
#include "profile/Contexts.h"
#include "runtime/classes/Class.h"
#include "support/Check.h"

#include "profile/GuestPositions.h"
#include "runtime/Engine.h"
#include "support/Flags.h"
#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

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
  if (!version.body || version.isForPosition()) return 0;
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

/// The switch of a dispatch loop would be most of each position's profile, and is decided by the position anyway.
constexpr size_t kLargestSparseSite = 32 * sizeof(Count);

const Site* findSite(std::span<const Site> sites, uint32_t bci) {
  const auto site = std::ranges::lower_bound(sites, bci, {}, &Site::bci);
  return site != sites.end() && site->bci == bci ? &*site : nullptr;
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
  const Site* site = findSite(sites_, bci);
  return site ? sizeof(MethodProfile) + (site->word * sizeof(uint64_t)) : 0;
}

bool MethodProfile::isKeptByPosition(uint32_t bci) const {
  return counterBytes(version_.code().bytes, bci, typeRows) <= kLargestSparseSite;
}

uint64_t* MethodProfile::countersAt(uint32_t bci) {
  if (!isSparse()) return words() + findSite(sites_, bci)->word;
  SparseSite* first = sparseSites_.load(std::memory_order_acquire);
  for (SparseSite* site = first; site; site = site->next)
    if (site->bci == bci) return site->counters();
  if (!isKeptByPosition(bci)) return of(version_.whole()).countersAt(bci);
  const size_t bytes = counterBytes(version_.code().bytes, bci, typeRows);
  auto* site = version_.metadata().createWithTail<SparseSite>(sizeof(ContextLinks) + bytes, first, bci);
  return sparseSites_.compare_exchange_strong(first, site) ? site->counters() : countersAt(bci);
}

void MethodProfile::forEachLiveSite(const std::function<void(uint32_t, uint64_t*)>& visit) const {
  for (const Site& site : sites_) visit(site.bci, words() + site.word);
  for (SparseSite* site = sparseSites_; site; site = site->next) visit(site->bci, site->counters());
}

void MethodProfile::forEachPart(const std::function<void(runtime::MethodVersion&)>& visit) {
  forEachLiveSite([&](uint32_t bci, uint64_t* counters) {
    if (!bytecode::isInvoke(Opcode{version_.code().bytes[bci]})) return;
    for (const ContextLink* link = reinterpret_cast<ContextLinks*>(counters)[-1]; link; link = link->next)
      if (link->own) visit(*link->own);
  });
  if (GuestPositions* all = positions)
    for (runtime::MethodVersion* position : all->versions()) visit(*position);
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
  if (isSparse()) copySparseSites(copy);
  const std::lock_guard lock(mutex_);
  copy.traps_ = traps_;
  if (!isRecorded_.empty()) hideUnrecordedEdges(copy);
  return copy;
}

void MethodProfile::copySparseSites(ProfileSnapshot& snapshot) const {
  std::map<uint32_t, const uint64_t*> inOrder;
  forEachLiveSite([&](uint32_t bci, const uint64_t* counters) { inOrder[bci] = counters; });
  for (const auto [bci, counters] : inOrder) {
    snapshot.words_.push_back(0); // In place of a call's links.
    snapshot.sparseSites_.push_back({bci, static_cast<uint32_t>(snapshot.words_.size())});
    snapshot.words_.insert(snapshot.words_.end(), counters,
                           counters + (counterBytes(version_.code().bytes, bci, typeRows) / sizeof(uint64_t)));
  }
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
  forEachLiveSite([&](uint32_t bci, uint64_t* counters) {
    const Opcode opcode{version_.code().bytes[bci]};
    if (recordsTypes(opcode)) dropDyingRows(*reinterpret_cast<TypeCounts*>(counters), typeRows);
    if (!bytecode::isInvoke(opcode)) return;
    for (ContextLink* link = reinterpret_cast<ContextLinks*>(counters)[-1]; link; link = link->next)
      if (const runtime::Method* callee = link->callee; callee && callee->holder->isDying()) {
        link->callee = nullptr;
        link->own = nullptr;
      }
  });
  forEachPart([](const runtime::MethodVersion& part) {
    if (MethodProfile* profile = part.profile) profile->forgetDyingClasses();
  });
}

void MethodProfile::clear() {
  invocations = backEdges = unprofiledInvocations = unprofiledBackEdges = {};
  std::fill_n(words(), wordCount_, 0);
  const std::lock_guard lock(mutex_);
  traps_.clear();
}

std::span<const Site> ProfileSnapshot::sites() const { return source_->isSparse() ? sparseSites_ : source_->sites_; }

const uint64_t* ProfileSnapshot::wordsAt(uint32_t bci) const {
  static constexpr uint64_t kNeverRun[kLargestSparseSite / sizeof(uint64_t)] = {};
  const Site* site = findSite(sites(), bci);
  HUNCH_CHECK(site || source_->isSparse(), "this instruction is not profiled");
  return site ? &words_[site->word] : kNeverRun;
}

uint64_t ProfileSnapshot::caseCountAt(uint32_t bci, uint32_t index) const {
  return findSite(sites(), bci) ? at<Count>(bci)[index].value : 0;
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
  for (const Site& site : sites())
    if (recordsTypes(Opcode{source_->version_.code().bytes[site.bci]}))
      for (unsigned row = 0; row < source_->typeRows; ++row)
        if (const uint32_t type = reinterpret_cast<const TypeCounts*>(&words_[site.word])->classIn(row))
          visit(classAt(type));
}

std::vector<uint64_t> ProfileSnapshot::flatten(const std::function<uint32_t(const runtime::Class&)>& numberOf) const {
  std::vector<uint64_t> numbers = words_;
  for (const Site& site : sites()) {
    const Opcode opcode{source_->version_.code().bytes[site.bci]};
    if (bytecode::isInvoke(opcode)) numbers[site.word - 1] = 0; // Its ContextLinks.
    for (unsigned row = 0; recordsTypes(opcode) && row < source_->typeRows; ++row)
      if (uint32_t& type = reinterpret_cast<TypeCounts*>(&numbers[site.word])->classIn(row))
        type = numberOf(classAt(type));
  }
  numbers.push_back(invocations_);
  numbers.insert(numbers.end(), traps_.begin(), traps_.end());
  if (source_->isSparse()) {
    for (const Site& site : std::views::reverse(sparseSites_)) numbers.push_back(site.bci);
    numbers.push_back(sparseSites_.size());
  }
  return numbers;
}

std::optional<ProfileSnapshot>
ProfileSnapshot::unflatten(const MethodProfile& profile, std::span<const uint64_t> numbers,
                           const std::function<const runtime::Class*(uint32_t)>& classOf) {
  ProfileSnapshot copy;
  copy.source_ = &profile;
  uint32_t words = profile.wordCount_;
  const auto takeLast = [&] {
    return numbers.empty() ? 0 : std::exchange(numbers, numbers.first(numbers.size() - 1)).back();
  };
  for (uint64_t left = profile.isSparse() ? takeLast() : 0; left != 0 && !numbers.empty(); --left) {
    const auto bci = static_cast<uint32_t>(takeLast());
    if (MethodProfile::of(profile.version_.whole()).offsetAt(bci) == 0) return std::nullopt;
    copy.sparseSites_.push_back({bci, ++words});
    words += counterBytes(profile.version_.code().bytes, bci, profile.typeRows) / sizeof(uint64_t);
  }
  if (numbers.size() <= words) return std::nullopt;
  copy.words_.assign(numbers.begin(), numbers.begin() + words);
  copy.invocations_ = numbers[words];
  copy.traps_.assign(numbers.begin() + words + 1, numbers.end());
  for (const Site& site : copy.sites()) {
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
    const size_t bytes = counterBytes(code, bci, source_->typeRows);
    if (source_->isSparse() && bytes > kLargestSparseSite) break;
    if (bytes != 0)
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
