#include "tiering/aot/CacheOrigin.h"

#include "backend/Backend.h"
#include "codegen/Target.h"
#include "runtime/Engine.h"
#include "support/Flags.h"
#include "tiering/aot/Numbers.h"
#include <algorithm>
#include <link.h>
#include <llvm/Support/Alignment.h>

namespace hunch::tiering {

namespace {

std::string_view findBuildId(const dl_phdr_info& object, const ElfW(Phdr) & segment) {
  const auto* next = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
  const llvm::Align alignment(std::max<size_t>(segment.p_align, alignof(ElfW(Nhdr))));
  for (const char* end = next + segment.p_memsz; next < end;) {
    const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(next);
    const char* contents = next + llvm::alignTo(sizeof(note) + note.n_namesz, alignment);
    if (note.n_type == NT_GNU_BUILD_ID) return {contents, note.n_descsz};
    next = contents + llvm::alignTo(note.n_descsz, alignment);
  }
  return {};
}

/// The linker's hash of the file that holds this function, LLVM included.
std::string ownBuildId() {
  std::string id;
  const auto visit = [](dl_phdr_info* object, size_t, void* result) -> int {
    const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
    const uintptr_t address = reinterpret_cast<uintptr_t>(&ownBuildId) - object->dlpi_addr;
    const auto holdsIt = [&](const ElfW(Phdr) & each) {
      return each.p_type == PT_LOAD && address - each.p_vaddr < each.p_memsz;
    };
    if (std::ranges::none_of(segments, holdsIt)) return 0;
    for (const ElfW(Phdr) & segment : segments)
      if (segment.p_type == PT_NOTE) *static_cast<std::string*>(result) += findBuildId(*object, segment);
    return 1;
  };
  dl_iterate_phdr(visit, &id);
  HUNCH_CHECK(!id.empty(), "Hunch was linked without a build id");
  return id;
}

std::string describeReferences(runtime::Engine& engine) {
  const heap::ReferenceFormat& format = engine.heap().references();
  if (!format.isCompressed) return "wide references";
  return format.base != 0 ? "references that are compressed against a base"
                          : "references that are compressed with no base";
}

} // namespace

CacheOrigin CacheOrigin::of(runtime::Engine& engine, std::string library) {
  return {ownBuildId(), backend::Backend::describeProcessor(engine.flags()), std::move(library),
          describeReferences(engine), listOptimizationFlags(engine.flags())};
}

CacheOrigin CacheOrigin::decode(std::string_view bytes) {
  CacheOrigin origin;
  NumberReader reader(bytes);
  for (std::string* part : {&origin.build, &origin.processor, &origin.library, &origin.references})
    *part = reader.getText();
  while (!reader.isAtEnd()) origin.flags.emplace_back(reader.getText());
  return origin;
}

std::string CacheOrigin::encode() const {
  NumberWriter writer;
  for (const std::string* part : {&build, &processor, &library, &references}) writer.putText(*part);
  for (const std::string& flag : flags) writer.putText(flag);
  return writer.bytes;
}

std::optional<std::string> CacheOrigin::findDifference(const CacheOrigin& written) const {
  if (written.build != build || written.flags.size() != flags.size()) return "by another build of Hunch";
  if (written.processor != processor) return "for another processor, or with another UseAVX";
  if (written.library != library) return "for another JDK or platform";
  if (written.references != references)
    return "for a heap with " + written.references + ", and this one has " + references;
  const auto [own, other] = std::ranges::mismatch(flags, written.flags);
  if (own != flags.end()) return "with " + *other + ", and this run has " + *own;
  return std::nullopt;
}

} // namespace hunch::tiering
