#pragma once

#include "lab/report/RunLog.h"

#include <filesystem>

namespace hunch::lab {

/// The source files that places name, as far as they can be found.
class Sources {
public:
  struct File {
    std::string name;
    std::string text;
  };

  /// Looks where the class's package would be in a folder, and in the folder itself.
  void addFolder(const std::filesystem::path& folder) { folders_.push_back(folder); }
  /// Likewise, and after that in every folder below it. A single file will do too.
  Expected<void> addTree(const std::filesystem::path& root);

  /// Reads the file at first use. Gives its index in files(), or -1.
  int find(const Place& place);
  const std::vector<File>& files() const { return files_; }

private:
  std::filesystem::path search(const std::filesystem::path& relative) const;

  std::vector<std::filesystem::path> folders_;
  std::multimap<std::string, std::filesystem::path> pathsByName_;
  std::map<std::string, int> indexByRelativePath_;
  std::map<std::filesystem::path, int> indexByPath_;
  std::vector<File> files_;
};

} // namespace hunch::lab
