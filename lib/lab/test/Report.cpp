#include "lab/test/Report.h"

#include "lab/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <filesystem>

namespace hunch::lab {

namespace {

using Status = Verdict::Status;

std::string describeFailures(const Verdict& verdict) {
  std::string text;
  for (const auto& [mode, problem] : verdict.failures) {
    if (!mode.empty()) text += fmt::format("[{}] ", mode);
    text += problem + '\n';
  }
  return text;
}

std::string describeCoverage(const Verdict& verdict) {
  const auto line = [](std::string_view what, const Coverage& coverage, std::string_view verb) {
    if (coverage.emitted == 0) return std::string();
    return fmt::format("{}: {} emitted, {} reached, {} {} with the right result ({:.1f}%)\n", what, coverage.emitted,
                       coverage.reached, coverage.failed, verb, coverage.percent());
  };
  return line("guards", verdict.guards, "failed") + line("calls", verdict.calls, "invalidated");
}

std::string describeTimes(const Verdict& verdict) {
  std::map<std::string_view, double> sums;
  for (const auto& [mode, seconds] : verdict.secondsByMode) sums[mode] += seconds;
  Words parts;
  for (const auto& [mode, seconds] : sums) parts.push_back(fmt::format("{} {:.2f}", mode, seconds));
  return parts.empty() ? "" : fmt::format("processor seconds: {}\n", fmt::join(parts, ", "));
}

std::string escape(std::string_view text) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(makePrintable(text), stream);
  return escaped;
}

std::string toTestCase(const Program& program, const Verdict& verdict) {
  const std::filesystem::path path(program.path);
  std::string body;
  if (verdict.status == Status::Skipped) body = fmt::format("<skipped message=\"{}\"/>", escape(verdict.remark));
  if (verdict.status == Status::Failed) {
    const std::string text = describeFailures(verdict);
    body = fmt::format("<failure message=\"{}\">{}</failure>", escape(text.substr(0, text.find('\n'))), escape(text));
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                     escape(path.has_parent_path() ? path.parent_path().string() : "hunch"),
                     escape(path.filename().string()), escape(program.path), verdict.seconds, body);
}

} // namespace

std::string describeVerdict(const Program& program, const Verdict& verdict, bool isVerbose) {
  constexpr std::string_view kLabels[] = {"ok  ", "FAIL", "skip"};
  std::string text = fmt::format("{} {}", kLabels[static_cast<size_t>(verdict.status)], program.path);
  if (verdict.status != Status::Skipped) text += fmt::format(" ({:.1f} s)", verdict.seconds);
  if (!verdict.remark.empty()) text += ": " + verdict.remark;
  std::string details = describeFailures(verdict);
  if (isVerbose) {
    details += describeTimes(verdict) + describeCoverage(verdict);
    for (const Coverage* coverage : {&verdict.guards, &verdict.calls})
      for (const std::string& name : coverage->missed) details += fmt::format("never failed: {}\n", name);
  }
  return makePrintable(text) + '\n' + indent(details, "  ");
}

std::string summarize(std::span<const Program> programs, std::span<const Verdict> verdicts, bool isVerbose) {
  Verdict total;
  Words cold;
  Words failed;
  for (const auto& [program, verdict] : llvm::zip(programs, verdicts)) {
    total.guards += verdict.guards;
    total.calls += verdict.calls;
    llvm::append_range(total.secondsByMode, verdict.secondsByMode);
    if (verdict.status == Status::Failed) failed.push_back(program.path);
    if (verdict.status == Status::Passed && verdict.reachedTier4 == false) cold.push_back(program.path);
  }
  std::string text = (isVerbose ? describeTimes(total) : "") + describeCoverage(total);
  if (!cold.empty()) text += fmt::format("never reached tier 4: {}\n", fmt::join(cold, ", "));
  if (const auto skipped = std::ranges::count(verdicts, Status::Skipped, &Verdict::status))
    text += fmt::format("{} skipped\n", skipped);
  if (!failed.empty()) text += fmt::format("failures: {}\n", fmt::join(failed, ", "));
  return makePrintable(text);
}

std::string toJUnitXml(std::span<const Program> programs, std::span<const Verdict> verdicts) {
  std::string cases;
  double seconds = 0;
  for (const auto& [program, verdict] : llvm::zip(programs, verdicts)) {
    cases += toTestCase(program, verdict);
    seconds += verdict.seconds;
  }
  const auto count = [&](Status status) { return std::ranges::count(verdicts, status, &Verdict::status); };
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
                     "  <testsuite name=\"hunch\" {0} skipped=\"{1}\">\n{2}  </testsuite>\n</testsuites>\n",
                     fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", verdicts.size(),
                                 count(Status::Failed), seconds),
                     count(Status::Skipped), cases);
}

} // namespace hunch::lab
