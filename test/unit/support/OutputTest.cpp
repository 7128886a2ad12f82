#include "support/EventLog.h"
#include "support/Statistics.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <thread>

namespace hunch {
namespace {

using nlohmann::json;
using namespace std::chrono_literals;

class Output : public testing::Test {
protected:
  void TearDown() override { std::remove(path.c_str()); }

  std::vector<json> readLines() const {
    std::vector<json> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) lines.push_back(json::parse(line));
    return lines;
  }

  const std::string pathPattern = testing::TempDir() + "hunch-output-%p";
  const std::string path = testing::TempDir() + "hunch-output-" + std::to_string(getpid());
};

TEST_F(Output, EventsReachTheFileAtOnce) {
  EventLog log;
  EXPECT_FALSE(log.enabled());
  ASSERT_TRUE(log.open(pathPattern));
  log.record("compile", {{"tier", 4}, {"method", "A::b"}, {"osr", true}, {"ms", 1.5}});

  std::vector<json> lines = readLines();
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0], json({{"version", 1}}));
  EXPECT_EQ(lines[1].erase("time_us"), 1);
  EXPECT_EQ(lines[1], json({{"event", "compile"}, {"tier", 4}, {"method", "A::b"}, {"osr", true}, {"ms", 1.5}}));
}

TEST_F(Output, EventsThatWaitKeepTheirOrderAndAreNotLost) {
  constexpr auto kMayWait = EventLog::Delivery::MayWait;
  {
    EventLog log;
    ASSERT_TRUE(log.open(path));
    log.record("first", {}, kMayWait);
    EXPECT_EQ(readLines().size(), 1);
    log.record("second", {});
    EXPECT_EQ(readLines().at(1)["event"], "first");
    EXPECT_EQ(readLines().at(2)["event"], "second");
    for (int i = 0; i < 5000; ++i) log.record("many", {}, kMayWait);
    EXPECT_GT(readLines().size(), 2500);
  }
  EXPECT_EQ(readLines().size(), 5003);
}

TEST_F(Output, AnyNameGivesValidJson) {
  EventLog log;
  ASSERT_TRUE(log.open(path));
  log.record("e", {{"quotes", "\"\\\n"},
                   {"nul", "\xC0\x80"},
                   {"pair", "\xED\xA0\xBD\xED\xB8\x80"},
                   {"broken", "<\xED\xA0\xBD\xFF>\xED"}});
  const json event = readLines().at(1);
  EXPECT_EQ(event["quotes"], "\"\\\n");
  EXPECT_EQ(event["nul"], std::string(1, '\0'));
  EXPECT_EQ(event["pair"], "\U0001F600");
  EXPECT_THAT(event["broken"].get<std::string>(), testing::StartsWith("<\uFFFD"));
}

TEST_F(Output, ThreadsDoNotMixTheirLines) {
  EventLog log;
  ASSERT_TRUE(log.open(path));
  const auto recordMany = [&] {
    for (int i = 0; i < 500; ++i) log.record("e", {{"i", i}});
  };
  std::thread other(recordMany);
  recordMany();
  other.join();
  EXPECT_EQ(readLines().size(), 1001);
}

TEST_F(Output, AnUnwritablePathIsRefused) {
  EXPECT_THAT(EventLog().open(path + "/missing/log").error().message, testing::HasSubstr("for -XX:EventLog: No such"));
  EXPECT_FALSE(Statistics().open(path + "/missing/stats"));
}

TEST_F(Output, AFailedWriteWarnsOnce) {
  testing::internal::CaptureStderr();
  EventLog log;
  EXPECT_TRUE(log.open("/dev/full"));
  log.record("e", {});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "hunch: warning: Cannot write '/dev/full' for -XX:EventLog: No "
                                                    "space left on device; the file is incomplete\n");
}

TEST_F(Output, StatisticsAreWrittenOnce) {
  Statistics statistics;
  ASSERT_TRUE(statistics.open(path));
  statistics.recordCompilation(4, true, 1500us, 300);
  statistics.recordDeoptimization(TrapReason::ClassCheck);
  statistics.recordCollection(false, 3ms);
  statistics.recordCollection(true, 2ms);
  statistics.write();
  statistics.write();

  const json root = json::parse(std::ifstream(path));
  EXPECT_EQ(root["compilations"]["total"], 1);
  EXPECT_EQ(root["compilations"]["osr"], 1);
  EXPECT_EQ(root["compilations"]["by_tier"], json({{"1", 0}, {"2", 0}, {"3", 0}, {"4", 1}}));
  EXPECT_EQ(root["compilations"]["ms_by_tier"]["4"], 1.5);
  EXPECT_EQ(root["deoptimizations"]["total"], 1);
  EXPECT_EQ(root["deoptimizations"]["by_reason"].size(), kTrapReasonCount);
  EXPECT_EQ(root["deoptimizations"]["by_reason"]["class_check"], 1);
  EXPECT_EQ(root["heap"]["collections"], 2);
  EXPECT_EQ(root["heap"]["max_pause_ms"], 3);
}

} // namespace
} // namespace hunch
