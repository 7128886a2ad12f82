#pragma once

#include <string>
#include <vector>

namespace hunch::lab {

/// "Map$Entry::getKey" for "java.util.Map$Entry::getKey". A class's name will do too.
std::string withoutPackage(std::string_view name);

/// A class as the source has it, with no package: "Point", "byte[]".
std::string describeType(std::string_view name);

/// An instruction of a method.
struct Place {
  std::string method;
  int bci = 0;
  std::string file;
  int line = -1;
  /// As against the program's own code: see Libraries.h.
  bool isInLibrary = true;

  bool hasLine() const { return !file.empty() && line >= 0; }
  std::string_view className() const { return std::string_view(method).substr(0, method.rfind("::")); }

  /// "File.java:9", or else the method and the bci.
  std::string text() const;
};

/// An instruction, then each call through which its method was inlined.
struct Path {
  std::vector<Place> places;

  /// That of the innermost place that is the program's own, or else 0.
  size_t ownIndex() const;
  const Place& own() const { return places[ownIndex()]; }
  const Place& innermost() const { return places.front(); }

  /// "Main::run (Main.java:4) > geometry.Shape::area (Shape.java:9)"
  std::string text() const;
  /// The same with no packages, and with only the outermost place, the program's own, the next and the innermost.
  std::string shortText() const;
};

} // namespace hunch::lab
