#include "Globals.h"

#include <algorithm>

namespace scheme {

hunch::ClassFile Global::build() const {
  hunch::ClassBuilder holder(field.owner.className());
  if (isStable)
    holder.field(field.name, field.type, hunch::Static | hunch::Stable, name);
  else
    holder.field(field.name, field.type, hunch::Static);
  return holder.build();
}

void Globals::survey(const Datum& form, bool isAtTop) {
  const bool isAssignment = form.startsWith("set!");
  if (form.items.size() > 1 && (isAssignment || (isAtTop && form.startsWith("define")))) {
    // This takes an assignment to a local for one to the global of its name, which errs on the safe side.
    writes_[form.target().text] += isAssignment ? 2 : 1;
  }
  for (const Datum& item : form.items) survey(item, isAtTop && form.startsWith("begin"));
}

Global& Globals::find(const std::string& name, bool isBuiltin) {
  const auto [entry, isNew] = all_.try_emplace({name, isBuiltin});
  if (!isNew) return entry->second;
  const bool isWrittenOnce = !isInteractive_ && isDefinedByProgram(name) && writes_.at(name) == 1;
  entry->second = {
      .name = name,
      .field = {hunch::Type::named("global/" + uniqueClassName(name)), "value", hunch::Type::object(), true},
      .isStable = isBuiltin || isWrittenOnce,
      .isKnownDefined = isBuiltin,
      .isBuiltin = isBuiltin};
  return *new_.emplace_back(&entry->second);
}

std::string uniqueClassName(const std::string& name) {
  constexpr size_t kLongest = 60;
  static size_t count = 0;
  std::string result = name.substr(0, kLongest);
  std::ranges::replace_if(result, [](unsigned char letter) { return !std::isalnum(letter) && letter != '-'; }, '_');
  return result + "$" + std::to_string(++count);
}

} // namespace scheme
