#include "support/files/ReplaceFile.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

namespace hunch {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class ReplaceFile : public testing::Test {
protected:
  void SetUp() override {
    fs::create_directories(folder);
    ASSERT_TRUE(replaceFile(file, "earlier"));
  }
  void TearDown() override { fs::remove_all(folder); }

  ptrdiff_t countFiles() const { return std::distance(fs::directory_iterator(folder), {}); }

  const std::string folder = testing::TempDir() + "hunch-replace-" + std::to_string(getpid());
  const std::string file = folder + "/file";
};

TEST_F(ReplaceFile, KeepsPermissionsAndLinks) {
  const auto permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(file, permissions);
  fs::create_symlink("file", folder + "/link");
  ASSERT_TRUE(replaceFile(folder + "/link", "later"));
  EXPECT_EQ(*readFile(file), "later");
  EXPECT_TRUE(fs::is_symlink(folder + "/link"));
  EXPECT_EQ(fs::status(file).permissions(), permissions);
  EXPECT_EQ(countFiles(), 2);
}

TEST_F(ReplaceFile, ALinkToNothingCreatesItsTargetAndACycleIsRefused) {
  fs::create_symlink("absent", folder + "/link");
  ASSERT_TRUE(replaceFile(folder + "/link", "new"));
  EXPECT_EQ(*readFile(folder + "/absent"), "new");
  fs::create_symlink("cycle", folder + "/cycle");
  EXPECT_THAT(replaceFile(folder + "/cycle", "").error().message, HasSubstr("Too many levels"));
}

TEST_F(ReplaceFile, AFailedWriteLeavesTheEarlierFileAndNoOther) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{16, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const Expected<void> written = replaceFile(file, std::string(100, 'x'), "--json");
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(written.error().message, "Cannot write '" + file + "' for --json: File too large");
  EXPECT_EQ(*readFile(file), "earlier");
  EXPECT_EQ(countFiles(), 1);
}

TEST_F(ReplaceFile, AKillAtAnyMomentLeavesAWholeFile) {
  const std::string later(1 << 20, 'x');
  for (int microseconds = 0; microseconds < 10'000; microseconds += 500) {
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0)
      while (true) std::ignore = replaceFile(file, later);
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    const std::string found = *readFile(file);
    EXPECT_TRUE(found == "earlier" || found == later) << found.size() << " bytes";
  }
}

TEST_F(ReplaceFile, ADescriptorIsWrittenWhereItStands) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_APPEND);
  ASSERT_TRUE(replaceFile("/dev/fd/" + std::to_string(descriptor), ", later"));
  close(descriptor);
  EXPECT_EQ(*readFile(file), "earlier, later");
}

TEST_F(ReplaceFile, APipeStaysAPipe) {
  const std::string pipe = folder + "/pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  ASSERT_TRUE(checkReplaceable(pipe));
  std::thread writer([&] { EXPECT_TRUE(replaceFile(pipe, "through")); });
  EXPECT_EQ(*readFile(pipe), "through");
  writer.join();
  EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST_F(ReplaceFile, CheckingChangesNothing) {
  EXPECT_TRUE(checkReplaceable(file));
  EXPECT_TRUE(checkReplaceable(folder + "/new"));
  EXPECT_FALSE(checkReplaceable(folder + "/absent/new"));
  EXPECT_FALSE(checkReplaceable(folder));
  EXPECT_FALSE(checkReplaceable(file + '\0' + ".class"));
  EXPECT_EQ(*readFile(file), "earlier");
  EXPECT_EQ(countFiles(), 1);
}

TEST_F(ReplaceFile, OneFileIsKnownUnderAnyName) {
  fs::create_symlink("file", folder + "/link");
  EXPECT_TRUE(isSameFile(file, folder + "/link"));
  EXPECT_TRUE(isSameFile(folder + "/new", folder + "/./new"));
  EXPECT_FALSE(isSameFile(file, folder + "/new"));
  EXPECT_FALSE(isSameFile("/dev/null", "/dev/null"));
}

} // namespace
} // namespace hunch
