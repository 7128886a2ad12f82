#include "hunch/Bench.h"

#include "hunch/Errors.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <sstream>

namespace hunch {

namespace {

std::string variable(const std::string& name) {
  const char* value = std::getenv(("HUNCH_BENCH_" + name).c_str());
  return value ? value : "";
}

int64_t numberIn(const std::string& name) { return std::strtoll(variable(name).c_str(), nullptr, 10); }

void printResult(const Value& result) {
  const auto* object = std::get_if<Ref>(&result.variant());
  const bool isText = std::holds_alternative<std::string>(result.variant()) ||
                      (object && *object && object->className() == "java.lang.String");
  fmt::print("{}\n", isText ? result.as<std::string>() : result.describe());
}

} // namespace

std::optional<BenchRequest> BenchRequest::fromEnvironment() {
  const std::string version = variable("VERSION");
  if (version.empty()) return std::nullopt;
  if (version != "1")
    throw UsageError("hunch bench speaks version " + version + " of its protocol, and this library 1");

  BenchRequest request;
  request.method = variable("METHOD");
  request.setup = variable("SETUP");
  std::istringstream lines(variable("PARAMS"));
  for (std::string name, value; std::getline(lines, name, '=') && std::getline(lines, value);)
    request.parameters.emplace_back(name, value);
  request.leastBatches_ = numberIn("BATCHES");
  request.totalNanoseconds_ = numberIn("TOTAL_NS");
  request.batchNanoseconds_ = numberIn("BATCH_NS");
  request.stopFile_ = variable("STOP_FILE");
  return request;
}

void BenchRequest::repeat(const std::function<Value()>& call) const {
  int64_t calls = 1;
  int64_t total = 0;
  for (int64_t done = 1; done <= leastBatches_ || total < totalNanoseconds_; ++done) {
    const auto start = std::chrono::steady_clock::now();
    for (int64_t i = 1; i < calls; ++i) call();
    const Value result = call();
    const int64_t took = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();

    if (done > 1) total += took;
    if (done <= 2) printResult(result);
    fmt::print("hunch-bench-iteration\n{}\n{}\n", took, calls);
    std::fflush(stdout);
    if (done >= 2 && access(stopFile_.c_str(), F_OK) == 0) break;
    if (done >= 2 && took < batchNanoseconds_) calls *= 2;
  }
  printResult(call());
  std::fflush(stdout);
}

} // namespace hunch
