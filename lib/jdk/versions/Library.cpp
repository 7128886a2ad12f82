#include "jdk/versions/Libraries.h"

namespace hunch::jdk {

void selectLibrary(const Release& release) {
  switch (release.number) {
  case 17: theLibrary = new Library17(release); break;
  case 21: theLibrary = new Library21(release); break;
  case 25: theLibrary = new Library25(release); break;
  default: fatal("a release has no library");
  }
}

} // namespace hunch::jdk
