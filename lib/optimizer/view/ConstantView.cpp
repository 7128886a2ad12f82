#include "optimizer/view/ConstantView.h"

#include "optimizer/Fold.h"
#include "profile/Contexts.h"
#include "profile/ObservedCall.h"
#include "runtime/Engine.h"
#include "runtime/Platform.h"
#include "runtime/Primitives.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/guests/Guests.h"
#include "support/Statistics.h"
#include <llvm/Support/xxhash.h>

namespace hunch::optimizer {

using namespace ir;
using runtime::Object;
using runtime::RunningScope;
using Kind = codegen::Question::Kind;

namespace {

bool isZero(BasicType type, runtime::Value value) {
  return typeOf(type) == Type::Int || type == BasicType::Float ? value.asInt() == 0 : value.bits() == 0;
}

/// Null unless the node is an Object. The thread must be Running.
Object* objectOf(Node* node) {
  return node && unrefined(node)->is(Op::Object) ? *unrefined(node)->as<ConstantObject>().root : nullptr;
}

} // namespace

ConstantView::~ConstantView() {
  for (const runtime::Root root : strongRoots_) thread_.engine().strongRoots().remove(root);
}

uint64_t ConstantView::numberOf(Node* constant) const {
  if (constant->isConstant()) return constant->bits();
  return forgottenObjects_ + numbers_.lookup(unrefined(constant));
}

Node* ConstantView::nodeOf(Object* object) {
  if (!object) return graph_.zero(Type::Ref);
  if (const uint64_t now = thread_.engine().statistics().collections();
      std::exchange(indexedAtCollection_, now) != now) {
    byAddress_.clear();
    for (Node* known : objects_) byAddress_[objectOf(known)] = known;
  }
  if (Node* known = byAddress_.lookup(object)) return known;
  strongRoots_.push_back(thread_.engine().strongRoots().add(object));
  const runtime::Root root = graph_.roots.emplace_back(thread_.engine().codeConstants().add(object));
  Node* node = objects_.emplace_back(graph_.newNode(Op::Object, Type::Ref, {}, ConstantObject{root}));
  node->stamp = {&runtime::classOf(object), true, true};
  byAddress_[object] = node;
  numbers_[node] = objects_.size() - 1;
  return node;
}

Node* ConstantView::nodeOf(BasicType type, runtime::Value value) {
  if (type == BasicType::Reference) return nodeOf(value.asObject());
  // Unsafe gives the address of a static field as its offset, and programs keep that in a constant.
  if (type == BasicType::Long && value.asLong() >= codegen::Intrinsic::kLowestStaticOffset)
    if (const runtime::Field* field = thread_.engine().classes().findExposedStatic(value.asLong())) {
      kept_.add(*field->holder);
      return graph_.symbolOf(*field);
    }
  return graph_.constant(typeOf(type), value);
}

Node* ConstantView::fieldOf(Node* holder, const runtime::Field& field) {
  const RunningScope running(thread_);
  return nodeOf(field.type, field.load(objectOf(holder)));
}

Node* ConstantView::fieldUnlessZero(Node* holder, const runtime::Field& field) {
  const RunningScope running(thread_);
  const runtime::Value value = field.load(objectOf(holder));
  const bool isSet = holder ? links_.admits(!isZero(field.type, value), Kind::ValueIsSet, field, numberOf(holder))
                            : links_.admits(!isZero(field.type, value), Kind::StaticIsSet, field);
  return isSet ? nodeOf(field.type, value) : nullptr;
}

const runtime::Assumption* ConstantView::watch(Node* holder, const runtime::Field& field) {
  if (!intrinsics_.watchField) return nullptr;
  const RunningScope running(thread_);
  return links_.admit(intrinsics_.watchField(thread_, field, objectOf(holder)), Kind::Watched, field, numberOf(holder));
}

const runtime::Assumption* ConstantView::watchStable(Node* holder, const runtime::Class* statics) {
  const RunningScope running(thread_);
  return thread_.engine().guests().stableValues.watch(holder ? objectOf(holder) : statics->mirror());
}

Node* ConstantView::subjectOf(const runtime::GuestFunction& function) {
  const RunningScope running(thread_);
  return *function.object ? nodeOf(*function.object) : nullptr;
}

runtime::MethodVersion* ConstantView::versionFor(const runtime::Method& specialized, Node* object) {
  const RunningScope running(thread_);
  runtime::MethodVersion& version = specialized.specializations->require(objectOf(object));
  if (!version.function) return nullptr;
  kept_.add(version);
  links_.record(runtime::Dependency::onVersion(version));
  return &version;
}

Node* ConstantView::elementUnlessZero(Node* array, BasicType type, int32_t index) {
  const RunningScope running(thread_);
  Object* object = objectOf(array);
  const runtime::Value value = type == BasicType::Reference
                                   ? runtime::Value(object->asArray()->referenceAt(index))
                                   : runtime::loadValue(object->address() + object->asArray()->offsetOf(index), type);
  const uint64_t place = codegen::combineIdentities(numberOf(array), index);
  return links_.admits(!isZero(type, value), Kind::ValueIsSet, runtime::classOf(object), place) ? nodeOf(type, value)
                                                                                                : nullptr;
}

int32_t ConstantView::lengthOf(Node* array) {
  const RunningScope running(thread_);
  return objectOf(array)->asArray()->length();
}

Node* ConstantView::mirrorOf(runtime::Class& type) {
  const RunningScope running(thread_);
  return nodeOf(links_.use(&type)->mirror());
}

Node* ConstantView::appendixOf(const runtime::ResolvedCall& call) {
  const RunningScope running(thread_);
  return nodeOf(*call.appendix);
}

Node* ConstantView::poolConstant(const runtime::Method& from, uint32_t index, BasicType type) {
  const runtime::Value* value = links_.constantAt(from, index);
  if (!value) return nullptr;
  const RunningScope running(thread_);
  return nodeOf(type, *value);
}

Node* ConstantView::sharedBoxesOf(const runtime::Class& type) {
  if (!type.boxCache.array || !links_.isInitialized(type)) return nullptr;
  const RunningScope running(thread_);
  return links_.admits(*type.boxCache.array != nullptr, Kind::HasSharedBoxes, type) ? nodeOf(*type.boxCache.array)
                                                                                    : nullptr;
}

ConstantView::BoxRange ConstantView::boxRangeOf(const runtime::Class& type) {
  const RunningScope running(thread_);
  const runtime::BoxCache& cache = type.boxCache;
  return cache.array && *cache.array ? BoxRange{cache.lowest, (*cache.array)->asArray()->length()} : BoxRange();
}

runtime::Class* ConstantView::classNamedBy(Node* mirror) {
  const RunningScope running(thread_);
  const Object* object = objectOf(mirror);
  return object ? links_.use(&intrinsics_.classOfMirror(object)) : nullptr;
}

std::string ConstantView::textOf(Node* string) {
  const RunningScope running(thread_);
  const Object* object = objectOf(string);
  return object && runtime::classOf(object).name == "java/lang/String" ? thread_.engine().platform().textOf(object)
                                                                       : "";
}

std::optional<runtime::ResolvedCall> ConstantView::foldForwarder(const runtime::Method& forwarder, Node* first,
                                                                 Node* last) {
  if (!intrinsics_.foldForwarder) return std::nullopt;
  const RunningScope running(thread_);
  std::optional<runtime::ResolvedCall> call = intrinsics_.foldForwarder(forwarder, objectOf(first), objectOf(last));
  if (call) kept_.add(*links_.use(call->method->holder)); // The handle may get another form.
  return call;
}

Node* ConstantView::evaluate(const runtime::SlowPath& leaf, ir::Type result, llvm::ArrayRef<Node*> objects) {
  const RunningScope running(thread_);
  const auto call = [&]<class Result>(std::type_identity<Result>) {
    using Unary = Result (*)(runtime::Thread&, Object*);
    using Binary = Result (*)(runtime::Thread&, Object*, Object*);
    void* function = const_cast<void*>(leaf.function);
    return objects.size() == 1
               ? reinterpret_cast<Unary>(function)(thread_, objectOf(objects[0]))
               : reinterpret_cast<Binary>(function)(thread_, objectOf(objects[0]), objectOf(objects[1]));
  };
  return result == ir::Type::Ref ? nodeOf(call(std::type_identity<Object*>()))
                                 : graph_.intConstant(call(std::type_identity<int32_t>()));
}

Node* ConstantView::rememberedResult(runtime::Method& pure, llvm::ArrayRef<Node*> arguments) {
  const RunningScope running(thread_);
  llvm::SmallVector<runtime::Value> values;
  uint64_t number = 0;
  for (Node* argument : arguments) {
    values.push_back(argument->isConstant() ? runtime::Value(argument->bits()) : objectOf(argument));
    number = codegen::combineIdentities(number, numberOf(argument));
  }
  const std::optional<runtime::Value> result = profile::resultsOf(pure).find(values);
  if (!links_.admits(result.has_value(), Kind::Remembered, pure, number)) return nullptr;
  if (pure.main.body) links_.useBodyOf(pure.main);
  return nodeOf(pure.resultType, *result);
}

std::optional<ConstantView::GuestAssumption> ConstantView::stateOfAssumption(Node* guest) {
  const RunningScope running(thread_);
  Object* object = objectOf(guest);
  const runtime::Assumption& assumption = runtime::assumptionOf(object);
  const bool holds = assumption.holds();
  if (!holds && !runtime::isInvalidated(object)) return std::nullopt;
  return GuestAssumption{holds ? &assumption : nullptr, runtime::labelOfAssumption(object)};
}

ConstantView::PromotionCache ConstantView::promotionsAt(runtime::CodePosition site, runtime::Method& primitive) {
  const profile::ContextLink* link = profile::findContext(*site.version, site.bci, primitive);
  profile::ObservedCall* observed = link ? link->observed : nullptr;
  const uint64_t call = codegen::combineIdentities(codegen::identityOf(*site.version), site.bci);
  if (!links_.admits(observed != nullptr, Kind::Remembered, primitive, call)) return {};

  const RunningScope running(thread_);
  PromotionCache cache{.misses = links_.choose(observed->misses(), Kind::PromotedCount, primitive, call)};
  struct Met {
    runtime::Value value;
    uint64_t count;
    std::string description;
  };
  std::vector<Met> met;
  for (const auto [value, live] : observed->cache().counts()) {
    std::string description = profile::describePromoted(primitive, value);
    // Another run knows an entry by its words.
    const uint64_t entry = llvm::xxh3_64bits(description) + std::ranges::count(met, description, &Met::description);
    const uint64_t count = links_.choose(live, Kind::PromotedCount, primitive, codegen::combineIdentities(call, entry));
    if (count == 0 && live != 0) continue;
    met.insert(std::ranges::upper_bound(met, count, std::greater(), &Met::count),
               {value, count, std::move(description)});
  }
  for (auto& [value, count, description] : met) {
    const bool isClass = primitive.primitive == runtime::Primitive::PromoteClass && value.bits() != 0;
    auto* type = isClass ? reinterpret_cast<runtime::Class*>(value.bits()) : nullptr;
    if (type) kept_.add(*type);
    cache.entries.push_back(
        {type ? nullptr : nodeOf(primitive.resultType, value), type, count, std::move(description)});
  }
  return cache;
}

} // namespace hunch::optimizer
