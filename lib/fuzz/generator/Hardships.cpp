#include "fuzz/generator/Hardships.h"

#include "fuzz/generator/AssemblyText.h"

namespace hunch::fuzz {

namespace {

/// HotSpot's interpreter fits this many small frames in its default stack, twice over.
constexpr int kDeepestRecursion = 4000;
/// Twice the largest heap that `options` asks for.
constexpr int kMostFilledBytes = 24 << 20;

/// Runs `body` `count` times, with the counter in local 0.
std::string repeat(int count, std::string_view body) {
  return fmt::format("iconst_0|istore_0|again:|{}|iinc 0 1|iload_0|iconst {}|if_icmplt again", body, count);
}

} // namespace

Hardships::Hardships(uint64_t seed) : dice_(~seed), isActive_(dice_.oneIn(3)) {
  if (isActive_) options_.push_back(fmt::format("-Xmx{}m", dice_.among({6, 8, 12})));
}

std::string Hardships::writeCall() {
  if (!isActive_) return {};
  const auto write = dice_.among({&Hardships::deepRecursion, &Hardships::deepRecursion, &Hardships::endlessRecursion,
                                  &Hardships::repeatedErrors, &Hardships::fullHeap});
  const int number = calls_++;
  const std::string use = (this->*write)(fmt::format("strain{}", number));
  methods_ += method(fmt::format("static endure{}()V", number), lines(use + "|return"));
  return lines(fmt::format("invokestatic endure{}()V", number));
}

/// Each level makes an array from the one below it, which comes back as a result or beside an exception.
std::string Hardships::deepRecursion(const std::string& name) {
  const std::string make = fmt::format("iconst {}|newarray int", dice_.among({2, 60, 250, 250}));
  const std::string derive = "astore_1|" + make + "|dup|iconst_1|aload_1|iconst_1|iaload|iload_0|iadd|iastore";
  const std::string descend = fmt::format("iload_0|iconst_1|isub|invokestatic {}(I)[I", name);
  const std::string header = fmt::format("static {}(I)[I", name);
  const int depth = dice_.between(kDeepestRecursion / 4, kDeepestRecursion);
  const std::string call = fmt::format("iconst 40|iload_0|iconst 39|if_icmplt shallow|pop|iconst {}|shallow:|"
                                       "invokestatic {}(I)[I",
                                       depth, name);
  constexpr std::string_view kNote = "iconst_1|iaload|invokestatic note(I)V";
  if (dice_.oneIn(2)) {
    methods_ +=
        method(header, lines(fmt::format("iload_0|ifne down|{}|areturn|down:|{}|{}|areturn", make, descend, derive)));
    return repeat(40, fmt::format("{}|{}", call, kNote));
  }
  const std::string put = fmt::format("putstatic {}Carried [I", name);
  const std::string get = fmt::format("getstatic {}Carried [I", name);
  methods_ += fmt::format("\n.field static {}Carried [I\n", name);
  methods_ += method(header, lines(fmt::format("iload_0|ifne down|{0}|{1}|aconst_null|athrow|down:|{2}|up:|areturn|"
                                               "caught:|{3}|{4}|{1}|athrow|"
                                               ".catch java/lang/NullPointerException from down to up using caught",
                                               make, put, descend, get, derive)));
  return ".catch java/lang/NullPointerException from again to thrown using thrown|" +
         repeat(40, fmt::format("{}|thrown:|pop|{}|{}", call, get, kNote));
}

/// The overflow passes handlers that throw it again, or none.
std::string Hardships::endlessRecursion(const std::string& name) {
  const bool rethrows = dice_.oneIn(2);
  const std::string body =
      fmt::format("down:|lload_0|lconst_1|ladd|invokestatic {}(J)J|up:|lload_0|lxor|lreturn", name);
  methods_ +=
      method(fmt::format("static {}(J)J", name),
             lines(body + (rethrows ? "|caught:|athrow|.catch java/lang/Error from down to up using caught" : "")));
  return ".catch java/lang/StackOverflowError from again to returned using thrown|" +
         repeat(dice_.between(1, 3), fmt::format("lconst_0|invokestatic {}(J)J|returned:|pop2|aconst_null|thrown:|"
                                                 "invokestatic noteThrown(Ljava/lang/Object;)V",
                                                 name));
}

/// Asks for an array that no JVM makes, and keeps some of the errors.
std::string Hardships::repeatedErrors(const std::string& name) {
  methods_ += method(fmt::format("static {}()Ljava/lang/Object;", name),
                     lines(fmt::format("ask:|iconst 2147483647|newarray {}|caught:|areturn|"
                                       ".catch java/lang/OutOfMemoryError from ask to caught using caught",
                                       dice_.among({"byte", "int", "long"}))));
  const int kept = dice_.among({1, 16, 256});
  return fmt::format("iconst {}|anewarray java/lang/Object|astore_1|", kept) +
         repeat(dice_.between(200, 3000),
                fmt::format("aload_1|iload_0|iconst {}|irem|invokestatic {}()Ljava/lang/Object;|dup|"
                            "invokestatic noteThrown(Ljava/lang/Object;)V|aastore",
                            kept, name));
}

/// Builds a chain of arrays until memory runs out, or until it is clear that the heap is large. Then drops it.
std::string Hardships::fullHeap(const std::string& name) {
  constexpr int kReferenceBytes = 4; // At least.
  const int length = dice_.among({120, 120, 1000, 40000});
  methods_ += method(
      fmt::format("static {}()V", name),
      lines("aconst_null|astore_1|" +
            repeat(kMostFilledBytes / kReferenceBytes / length,
                   fmt::format("iconst {}|anewarray java/lang/Object|dup|iconst_0|aload_1|aastore|astore_1", length)) +
            "|return"));
  return fmt::format(".catch java/lang/OutOfMemoryError from fill to filled using caught|"
                     "fill:|invokestatic {}()V|filled:|aconst_null|caught:|pop",
                     name);
}

} // namespace hunch::fuzz
