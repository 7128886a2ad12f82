#include "profile/ValueTable.h"

#include "runtime/Engine.h"
#include "support/Statistics.h"

#include <algorithm>

namespace hunch::profile {

using runtime::BasicType;
using runtime::Object;
using runtime::Value;

namespace {

uint64_t bitsOf(Value value, BasicType type) {
  return bytecode::sizeInBytes(type) == sizeof(uint64_t) ? value.bits() : static_cast<uint32_t>(value.bits());
}

Value load(uint64_t slot, BasicType type) {
  return type == BasicType::Reference && slot != 0 ? *reinterpret_cast<Object**>(slot) : Value::fromBits(slot);
}

uint64_t mix(uint64_t hash, uint64_t bits) { return (std::rotl(hash, 29) ^ bits) * 0x9e3779b97f4a7c15; }

} // namespace

ValueTable::ValueTable(runtime::Engine& engine, std::span<const BasicType> keyTypes, BasicType resultType,
                       size_t capacity)
    : engine_(engine), keyTypes_(keyTypes.begin(), keyTypes.end()), resultType_(resultType), capacity_(capacity) {}

ValueTable::~ValueTable() {
  const auto release = [&](Slot slot, BasicType type) {
    if (type == BasicType::Reference && slot != 0)
      engine_.weakRoots().remove(runtime::Root(reinterpret_cast<Object**>(slot)));
  };
  for (const Row& row : rows_) {
    for (size_t i = 0; i < keyTypes_.size(); ++i) release(row.key[i], keyTypes_[i]);
    release(row.result, resultType_);
  }
}

ValueTable::Slot ValueTable::store(Value value, BasicType type) const {
  if (type != BasicType::Reference || !value.asObject()) return bitsOf(value, type);
  return reinterpret_cast<Slot>(engine_.weakRoots().add(value.asObject()).address());
}

bool ValueTable::isAlive(const Row& row) const {
  const auto hasDied = [](Slot slot, BasicType type) { return slot != 0 && load(slot, type).bits() == 0; };
  for (size_t i = 0; i < keyTypes_.size(); ++i)
    if (hasDied(row.key[i], keyTypes_[i])) return false;
  return !hasDied(row.result, resultType_);
}

void ValueTable::index(size_t row) {
  uint64_t hash = 0;
  for (size_t i = 0; i < keyTypes_.size(); ++i) hash = mix(hash, load(rows_[row].key[i], keyTypes_[i]).bits());
  rowsByHash_.emplace(hash, row);
}

ValueTable::Row* ValueTable::lookUp(Key key) {
  if (const uint64_t now = engine_.statistics().collections(); std::exchange(indexedAtCollection_, now) != now) {
    rowsByHash_.clear();
    for (size_t row = 0; row < rows_.size(); ++row)
      if (isAlive(rows_[row])) index(row);
  }
  uint64_t hash = 0;
  for (size_t i = 0; i < key.size(); ++i) hash = mix(hash, bitsOf(key[i], keyTypes_[i]));
  for (auto [each, end] = rowsByHash_.equal_range(hash); each != end; ++each) {
    Row& row = rows_[each->second];
    size_t i = 0;
    while (i < key.size() && load(row.key[i], keyTypes_[i]).bits() == bitsOf(key[i], keyTypes_[i])) ++i;
    if (i == key.size()) return &row;
  }
  return nullptr;
}

std::optional<Value> ValueTable::find(Key key) {
  const std::lock_guard lock(mutex_);
  Row* row = lookUp(key);
  if (!row) return std::nullopt;
  ++row->count;
  return load(row->result, resultType_);
}

bool ValueTable::add(Key key, Value result) {
  const std::lock_guard lock(mutex_);
  if (lookUp(key)) return true;
  if (rows_.size() == capacity_) return false;
  Row& row = rows_.emplace_back(Row{{}, store(result, resultType_), 1});
  for (size_t i = 0; i < key.size(); ++i) row.key.push_back(store(key[i], keyTypes_[i]));
  index(rows_.size() - 1);
  return true;
}

std::vector<ValueTable::Count> ValueTable::counts() {
  const std::lock_guard lock(mutex_);
  std::vector<Count> counts;
  for (const Row& row : rows_)
    if (isAlive(row))
      counts.insert(std::ranges::upper_bound(counts, row.count, std::greater(), &Count::count),
                    {load(row.key[0], keyTypes_[0]), row.count});
  return counts;
}

} // namespace hunch::profile
