// Every class of java.base survives disassembly and assembly.

#include "Fixtures.h"
#include "support/files/InputFile.h"

#include <filesystem>

namespace hunch::bytecode {
namespace {

/// What the text of a class cannot vouch for, since both texts come from one disassembler.
std::vector<std::string> outlineOf(const std::vector<uint8_t>& bytes) {
  const ClassFile file = must(readClassFile(bytes));
  std::vector<std::string> facts = {std::string(file.name), std::string(file.signature),
                                    std::to_string(file.fields.size()), std::to_string(file.annotations.size()),
                                    std::to_string(file.innerClasses.size())};
  for (const MethodInfo& method : file.methods) {
    facts.push_back(std::string(method.name).append(method.descriptor) + std::to_string(method.flags.bits));
    if (!method.code) continue;
    for (const size_t count : {method.code->bytes.size(), size_t{method.code->maxStack}, size_t{method.code->maxLocals},
                               method.code->handlers.size(), method.code->lines.size()})
      facts.push_back(std::to_string(count));
  }
  return facts;
}

TEST(Disassembler, RoundTripsJavaBase) {
  const std::string folder = testing::TempDir() + "hunch-java-base";
  const std::string extract = HUNCH_JAVA_HOME "/bin/jimage extract --include 'regex:/java.base/.*class' --dir '" +
                              folder + "' " HUNCH_JAVA_HOME "/lib/modules";
  ASSERT_EQ(std::system(extract.c_str()), 0); // NOLINT(bugprone-command-processor)
  size_t classes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || entry.path().filename() == "module-info.class") continue;
    SCOPED_TRACE(entry.path());
    const std::string file = must(readFile(entry.path()));
    const std::vector<uint8_t> original(file.begin(), file.end());
    const std::string text = must(disassemble(original));
    const std::vector<uint8_t> again = must(assemble(text, "Class.hasm")).classes.at(0).bytes;
    ASSERT_EQ(must(disassemble(again)), text);
    ASSERT_EQ(outlineOf(again), outlineOf(original));
    ++classes;
  }
  EXPECT_GT(classes, 6000U);
  std::filesystem::remove_all(folder);
}

} // namespace
} // namespace hunch::bytecode
