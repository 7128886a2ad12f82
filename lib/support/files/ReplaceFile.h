#pragma once

#include "support/Error.h"

#include <string>
#include <string_view>

// The one way in which Hunch writes over a file. The new contents go to a hidden file in the same folder, which is then
// renamed, so a failed write or a kill leaves the earlier file whole. The file keeps its permissions, and a symbolic
// link to it stays a link.
//
// An error reads "Cannot write 'PATH' for PURPOSE: why", or lacks "for PURPOSE" if that is empty.
namespace hunch {

/// Who may write to the new file. OwnerAlone also makes this user its owner.
enum class Writers : unsigned char { AsBefore, OwnerAlone };

Expected<void> replaceFile(const std::string& path, std::string_view bytes, std::string_view purpose = {},
                           Writers writers = Writers::AsBefore);

/// For a log: replaces the file by its first bytes, and returns a descriptor that appends to it. The caller closes it.
Expected<int> startFile(const std::string& path, std::string_view firstBytes, std::string_view purpose = {});

/// Finds out before long work whether the file could be replaced. It changes nothing.
Expected<void> checkReplaceable(const std::string& path, std::string_view purpose = {});

/// Whether the path is a pipe, a device, or a descriptor of this process such as /dev/stdout. Those cannot be renamed
/// over, so the functions above simply write to them.
bool isStream(const std::string& path);

} // namespace hunch
