#include "lab/report/Sources.h"

#include "lab/Text.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/core.h>

namespace hunch::lab {

namespace fs = std::filesystem;

namespace {

/// A class file may name anything as its source. Only the last part counts, so that a page shows no other folder's
/// files.
fs::path relativePathOf(const Place& place) {
  const std::string holder = place.method.substr(0, place.method.find("::"));
  std::string package = holder.substr(0, holder.rfind('.') + 1);
  std::ranges::replace(package, '.', '/');
  return fs::path(package).relative_path() / fs::path(place.file).filename();
}

} // namespace

Expected<void> Sources::addTree(const fs::path& root) {
  std::error_code error;
  if (fs::is_regular_file(root, error)) {
    if (hasExtension(root.native(), ".zip") || hasExtension(root.native(), ".jar"))
      return Error{fmt::format("Sources in an archive are not supported: unpack '{}' first", root.string())};
    pathsByName_.emplace(root.filename(), root);
    return {};
  }
  addFolder(root);
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);
  if (error) return Error{fmt::format("Cannot read '{}': {}", root.string(), error.message())};
  for (; entry != fs::end(entry); entry.increment(error)) pathsByName_.emplace(entry->path().filename(), entry->path());
  return {};
}

fs::path Sources::search(const fs::path& relative) const {
  std::vector<fs::path> candidates;
  candidates.reserve(folders_.size());
  for (const fs::path& folder : folders_) candidates.push_back(folder / relative);
  const auto [first, last] = pathsByName_.equal_range(relative.filename());
  for (auto at = first; at != last; ++at)
    if (at->second.string().ends_with("/" + relative.string())) candidates.push_back(at->second);
  for (const fs::path& folder : folders_) candidates.push_back(folder / relative.filename());
  if (first != last) candidates.push_back(first->second);
  std::error_code ignored;
  const auto found =
      std::ranges::find_if(candidates, [&](const auto& path) { return fs::is_regular_file(path, ignored); });
  return found == candidates.end() ? fs::path() : *found;
}

int Sources::find(const Place& place) {
  if (place.file.empty()) return -1;
  const fs::path relative = relativePathOf(place);
  const auto [known, isNew] = indexByRelativePath_.try_emplace(relative, -1);
  if (!isNew) return known->second;
  const fs::path path = search(relative);
  const Expected<std::string> bytes = path.empty() ? Error{} : readFile(path);
  if (!bytes) return -1;
  const auto [loaded, isUnread] = indexByPath_.try_emplace(path, files_.size());
  if (isUnread)
    files_.push_back(
        {path.string().ends_with(relative.string()) ? relative : relative.filename(), normalizeText(*bytes)});
  return known->second = loaded->second;
}

} // namespace hunch::lab
