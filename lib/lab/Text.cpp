#include "lab/Text.h"

#include <fmt/core.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace hunch::lab {

namespace {

constexpr size_t kShownBytes = 160;
constexpr size_t kLongestIndentedLine = 4000;

bool isContinuation(char byte) { return (byte & 0xC0) == 0x80; }

/// The length of the character that starts the text, or 0 if a terminal or XML would not take it.
size_t printableLength(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return (first >= ' ' && first != 0x7F) || first == '\n' || first == '\t' ? 1 : 0;
  const auto* start = reinterpret_cast<const llvm::UTF8*>(text.data());
  const llvm::UTF8* next = start;
  llvm::UTF32 point = 0;
  if (llvm::convertUTF8Sequence(&next, start + text.size(), &point, llvm::strictConversion) != llvm::conversionOK)
    return 0;
  return point < 0xA0 || point == 0xFFFE || point == 0xFFFF ? 0 : next - start;
}

/// The line that starts at `start`, cut down to the part around `focus` if it is long.
std::string showLine(std::string_view text, size_t start, size_t focus) {
  if (start == text.size()) return "(the end of the output)";
  const size_t end = std::min(text.find('\n', start), text.size());
  size_t from = focus - start > kShownBytes / 2 ? focus - (kShownBytes / 2) : start;
  while (from > start && isContinuation(text[from])) --from;
  size_t to = std::min(end, from + kShownBytes);
  while (to < end && isContinuation(text[to])) ++to;
  return fmt::format("{}\"{}\"{}{}", from > start ? "..." : "", makePrintable(text.substr(from, to - from)),
                     to < end ? "..." : "", end == text.size() ? " (with no line break)" : "");
}

std::string formatScaled(double value, std::span<const std::string_view> units) {
  for (; value >= 999.5 && units.size() > 1; units = units.subspan(1)) value /= 1000;
  return fmt::format("{:.{}f} {}", value, value >= 99.95 || value == 0 ? 0 : value >= 9.995 ? 1 : 2, units.front());
}

size_t widthOf(std::string_view text) { return std::max(llvm::sys::unicode::columnWidthUTF8(text), 0); }

} // namespace

std::vector<std::string_view> splitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string_view trim(std::string_view text) { return llvm::StringRef(text).trim(); }

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  return llvm::join(llvm::split(text, from), to);
}

std::string normalizeText(std::string_view bytes) {
  std::string converted;
  llvm::StringRef rest(bytes);
  const llvm::ArrayRef<char> raw(bytes.data(), bytes.size());
  if (llvm::hasUTF16ByteOrderMark(raw) && llvm::convertUTF16ToUTF8String(raw, converted)) rest = converted;
  rest.consume_front("\xEF\xBB\xBF");
  std::string text;
  while (!rest.empty()) {
    text.append(rest.substr(0, rest.find_first_of("\r\n"))).push_back('\n');
    rest = rest.substr(rest.find_first_of("\r\n"));
    if (!rest.consume_front("\r\n")) rest = rest.substr(1);
  }
  return text;
}

std::string makePrintable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const size_t length = printableLength(text);
    printable += length ? text.substr(0, length) : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return printable;
}

std::string indent(std::string_view text, std::string_view prefix, size_t maxLines) {
  const std::vector<std::string_view> lines = splitLines(text);
  const size_t omitted = lines.size() - std::min(lines.size(), maxLines);
  const size_t firstOmitted = maxLines - (maxLines / 4);
  std::string result;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (omitted > 0 && i == firstOmitted) {
      result += fmt::format("{}... {} more lines\n", prefix, omitted);
      i += omitted - 1;
      continue;
    }
    const bool isCut = maxLines != SIZE_MAX && lines[i].size() > kLongestIndentedLine;
    result.append(prefix).append(isCut ? makePrintable(lines[i].substr(0, kLongestIndentedLine)) + "..."
                                       : makePrintable(lines[i]));
    if (!result.ends_with('\n')) result += '\n';
  }
  return result;
}

std::vector<std::string> splitWords(std::string_view text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::tokenizeConfigFile(text, saver, words);
  return {words.begin(), words.end()};
}

std::string formatTime(double milliseconds) {
  constexpr std::string_view kUnits[] = {"ns", "us", "ms", "s"};
  return formatScaled(milliseconds * 1e6, kUnits);
}

std::string formatBytes(double bytes) {
  constexpr std::string_view kUnits[] = {"B", "kB", "MB", "GB"};
  return formatScaled(bytes, kUnits);
}

std::string formatShare(double part, double whole) {
  const double percent = whole > 0 ? 100 * part / whole : 0;
  return fmt::format("{:.{}f}%", percent, percent < 9.95 ? 1 : 0);
}

std::string countOf(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string formatTable(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<std::string> lines(rows.size());
  for (size_t column = 0; column < alignment.size(); ++column) {
    std::vector<std::string> cells;
    cells.reserve(rows.size());
    for (const auto& row : rows) cells.push_back(column < row.size() ? makePrintable(row[column]) : "");
    if (std::ranges::all_of(cells | std::views::drop(1), &std::string::empty)) continue;
    const size_t width = widthOf(std::ranges::max(cells, {}, widthOf));
    for (size_t i = 0; i < rows.size(); ++i) {
      const std::string padding(width - widthOf(cells[i]), ' ');
      lines[i] += "  " + (alignment[column] == 'l' ? cells[i] + padding : padding + cells[i]);
    }
  }
  std::string table;
  for (const std::string& line : lines) table.append(llvm::StringRef(line).rtrim()).push_back('\n');
  return table;
}

std::optional<std::string> describeFirstDifference(std::string_view expected, std::string_view actual,
                                                   std::string_view expectedLabel, std::string_view actualLabel) {
  if (expected == actual) return std::nullopt;
  const std::string_view same(expected.begin(), std::ranges::mismatch(expected, actual).in1);
  const size_t start = same.rfind('\n') + 1;
  const size_t width = std::max(expectedLabel.size(), actualLabel.size()) + 1;
  const auto show = [&](std::string_view label, std::string_view text) {
    return fmt::format("\n  {:<{}} {}", std::string(label) + ":", width, showLine(text, start, same.size()));
  };
  return fmt::format("differs at line {}", std::ranges::count(same, '\n') + 1) + show(expectedLabel, expected) +
         show(actualLabel, actual);
}

} // namespace hunch::lab
