#pragma once

namespace hunch::runtime {

class Class;

/// Makes the fields of a class whose file and superclass are set. Packs the instance fields, gives the statics their
/// storage, and sets those with a numeric ConstantValue.
void layOutFields(Class& type);

} // namespace hunch::runtime
