#include "runtime/classes/BoxCaches.h"

#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"

namespace hunch::runtime {

void noteBoxCache(const Class& holder) {
  constexpr std::pair<std::string_view, int32_t> kCaches[] = {{"java/lang/Integer$IntegerCache", -128},
                                                              {"java/lang/Long$LongCache", -128},
                                                              {"java/lang/Short$ShortCache", -128},
                                                              {"java/lang/Character$CharacterCache", 0}};
  for (const auto& [name, lowest] : kCaches)
    if (Class* box = holder.name == name ? findLoadedClass(*holder.loader, name.substr(0, name.find('$'))) : nullptr)
      box->boxCache = {holder.findField("cache")->root(), lowest};
}

} // namespace hunch::runtime
