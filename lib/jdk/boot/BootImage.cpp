#include "jdk/boot/BootImage.h"

#include <dlfcn.h>
#include <filesystem>

namespace hunch::jdk {

Expected<BootImage> BootImage::open(const std::string& jdkHome) {
  void* library = dlopen((jdkHome + "/lib/libjimage.so").c_str(), RTLD_LAZY);
  if (!library) return Error{dlerror()};
  BootImage image;
  auto* openImage = reinterpret_cast<void* (*)(const char*, int32_t*)>(dlsym(library, "JIMAGE_Open"));
  image.find_ = reinterpret_cast<decltype(find_)>(dlsym(library, "JIMAGE_FindResource"));
  image.read_ = reinterpret_cast<decltype(read_)>(dlsym(library, "JIMAGE_GetResource"));
  const std::string path = jdkHome + "/lib/modules";
  int32_t status = 0;
  if (openImage && image.find_ && image.read_) image.image_ = openImage(path.c_str(), &status);
  if (!image.image_) return Error{"cannot read the class library in " + path};
  std::error_code ignored;
  image.description_ = std::to_string(std::filesystem::file_size(path, ignored)) + " bytes of modules";
  return image;
}

std::optional<std::vector<uint8_t>> BootImage::readClass(const std::string& module, std::string_view className) const {
  constexpr const char* kIgnoredVersion = "9.0";
  int64_t size = 0;
  const int64_t location =
      find_(image_, module.c_str(), kIgnoredVersion, (std::string(className) + ".class").c_str(), &size);
  if (location == 0) return std::nullopt;
  std::vector<uint8_t> bytes(size);
  read_(image_, location, bytes.data(), size);
  return bytes;
}

} // namespace hunch::jdk
