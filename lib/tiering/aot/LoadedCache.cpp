#include "tiering/aot/LoadedCache.h"

#include "codegen/Transcript.h"

namespace hunch::tiering {

LoadedCache::LoadedCache(const std::string& path, const CacheOrigin& here) {
  Expected<std::unique_ptr<CacheFile>> file = CacheFile::open(path);
  if (!file) {
    problem_ = file.error().message;
    return;
  }
  file_ = *std::move(file);
  const std::optional<std::string> origin = file_->read(kOriginBlock);
  if (const auto difference = origin ? here.findDifference(CacheOrigin::decode(*origin)) : std::nullopt) {
    problem_ = "it was written " + *difference;
  } else if (!file_->isWhole()) {
    problem_ = "it is damaged";
  } else {
    catalogueBytes_ = file_->read(kCatalogueBlock).value_or("");
    catalogue_ = Catalogue::decode(catalogueBytes_);
  }
}

std::string LoadedCache::readPlatformNotes(const std::string& path) {
  const Expected<std::unique_ptr<CacheFile>> file = CacheFile::open(path);
  return file ? (*file)->read(kPlatformBlock).value_or("") : "";
}

const Plan* LoadedCache::findPlan(const runtime::MethodVersion& version) const {
  const auto found = catalogue_.plans.find(codegen::identityOf(version));
  return found == catalogue_.plans.end() ? nullptr : &found->second;
}

std::optional<std::string> LoadedCache::readObject(const backend::GraphKey& key) const {
  const auto found = catalogue_.objects.find(key);
  return found == catalogue_.objects.end() ? std::nullopt : file_->read(size_t{kFirstObjectBlock} + found->second);
}

std::string LoadedCache::readVerifications() const {
  return problem_.empty() ? file_->read(kVerificationBlock).value_or("") : "";
}

std::vector<profile::SavedMethod> LoadedCache::readProfiles() const {
  const std::optional<std::string> text = file_ ? file_->read(kProfileBlock) : std::nullopt;
  if (!text) return {};
  Expected<std::vector<profile::SavedMethod>> methods = profile::parseProfile("", *text);
  return methods ? *std::move(methods) : std::vector<profile::SavedMethod>();
}

} // namespace hunch::tiering
