#include "api/c/Handles.h"

#include <algorithm>

using namespace hunch;
using namespace hunch::api::c;

hunch_error* hunch_classes_new(hunch_classes** classes) {
  return create(classes, [] { return std::vector<ClassFile>(); });
}

void hunch_classes_free(hunch_classes* classes) { delete classes; }

hunch_error* hunch_classes_assemble(hunch_classes* classes, const char* text, const char* fileName) {
  return attempt([&] {
    std::ranges::move(assemble(textOf(text), textOf(fileName)), std::back_inserter(required(classes).files));
  });
}

hunch_error* hunch_classes_load(hunch_classes* classes, const char* path) {
  return attempt([&] { required(classes).files.push_back(loadClassFile(std::string(textOf(path)))); });
}

hunch_error* hunch_classes_add(hunch_classes* classes, const char* name, const uint8_t* bytes, size_t length) {
  return attempt([&] {
    const std::span<const uint8_t> given = arrayOf(bytes, length);
    required(classes).files.push_back({std::string(textOf(name)), {given.begin(), given.end()}});
  });
}

size_t hunch_classes_count(const hunch_classes* classes) { return classes ? classes->files.size() : 0; }

hunch_error* hunch_classes_at(const hunch_classes* classes, size_t index, const char** name, const uint8_t** bytes,
                              size_t* length) {
  return attempt([&] {
    if (index >= hunch_classes_count(classes)) throw UsageError("The list has no class " + std::to_string(index));
    const ClassFile& file = classes->files[index];
    give(file.name.c_str(), name);
    give(file.bytes.data(), bytes);
    give(file.bytes.size(), length);
  });
}

hunch_error* hunch_classes_disassemble(const hunch_classes* classes, hunch_platform platform, char** text) {
  return attempt([&] { give(disassemble(required(classes).files, platformOf(platform)), text); });
}

hunch_error* hunch_classes_save(const hunch_classes* classes, const char* directory) {
  return attempt([&] { saveClasses(required(classes).files, std::string(textOf(directory))); });
}

hunch_error* hunch_classes_save_assembly(const hunch_classes* classes, const char* path, hunch_platform platform) {
  return attempt([&] { saveAssembly(required(classes).files, std::string(textOf(path)), platformOf(platform)); });
}
