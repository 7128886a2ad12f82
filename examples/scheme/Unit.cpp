#include "Emitter.h"

#include <algorithm>

namespace scheme {

using hunch::Type;

namespace {

bool accepts(const Clause& clause, size_t count) {
  return clause.hasRest ? count + 1 >= clause.parameters.size() : count == clause.parameters.size();
}

} // namespace

std::vector<hunch::ClassFile> Unit::emit(const Lambda& form) {
  classOf(form);
  std::vector<hunch::ClassFile> files;
  while (files.size() < lambdas_.size()) files.push_back(emitLambda(*lambdas_[files.size()]));
  if (constantCount_ > 0) files.push_back(emitConstants());
  return files;
}

const Type& Unit::classOf(const Lambda& lambda) {
  const auto [entry, isNew] = classes_.try_emplace(&lambda);
  if (isNew) {
    entry->second = Type::named(uniqueClassName(lambda.name));
    lambdas_.push_back(&lambda);
  }
  return entry->second;
}

hunch::FieldRef Unit::captureOf(const Lambda& lambda, const Variable& variable) {
  const auto index = std::ranges::find(lambda.captures, &variable) - lambda.captures.begin();
  return {classOf(lambda), "capture" + std::to_string(index),
          variable.isBoxed() ? Type::named("scheme/Box") : Type::object()};
}

hunch::ClassFile Unit::emitLambda(const Lambda& lambda) {
  hunch::ClassBuilder builder(classOf(lambda).className(), Type::named("scheme/Procedure"), hunch::Final);
  if (!file_.empty()) builder.sourceFile(file_);
  builder.constructor({}, hunch::ForceInline).ret();
  builder.method("name", Type::string()).push(lambda.name).ret();
  for (const Variable* variable : lambda.captures) {
    const hunch::FieldRef field = captureOf(lambda, *variable);
    builder.field(field.name, field.type, hunch::Stable, variable->name);
  }

  std::vector<const Clause*> general;
  for (const Clause& clause : lambda.clauses) {
    const size_t count = clause.parameters.size();
    if (clause.hasRest || count > kMostDirectArguments) {
      general.push_back(&clause);
    } else if (std::none_of(lambda.clauses.data(), &clause,
                            [&](const Clause& earlier) { return accepts(earlier, count); })) {
      std::vector<hunch::Parameter> parameters;
      parameters.reserve(count);
      for (const Variable* parameter : clause.parameters) parameters.push_back({parameter->name, Type::object()});
      Emitter(*this, lambda,
              builder.method("call" + std::to_string(count), Type::object(), parameters, hunch::TailCalls))
          .emitFixed(clause);
    }
  }
  if (!general.empty())
    Emitter(*this, lambda,
            builder.method("callMany", Type::object(), {{"arguments", Type::object().array()}}, hunch::TailCalls))
        .emitGeneral(general);
  return builder.build();
}

void Unit::pushConstant(hunch::MethodBuilder& code, const Datum& datum) {
  encode(datum);
  code.get(constants_).push(constantCount_++).op("aaload");
}

void Unit::encode(const Datum& datum) {
  for (const Datum& item : datum.items) encode(item);
  const bool hasItems = datum.kind == Datum::List || datum.kind == Datum::Dotted || datum.kind == Datum::Vector;
  words_.push_back(static_cast<char>(datum.kind) + (hasItems ? std::to_string(datum.items.size()) : datum.text));
}

hunch::ClassFile Unit::emitConstants() const {
  hunch::ClassBuilder builder(constants_.owner.className());
  builder.field(constants_.name, constants_.type, hunch::Static | hunch::Stable);
  builder.initializer()
      .pushArray(words_)
      .call({hunch::MethodRef::Static,
             Type::named("scheme/Literals"),
             "decode",
             constants_.type,
             {Type::string().array()}})
      .put(constants_)
      .ret();
  return builder.build();
}

} // namespace scheme
