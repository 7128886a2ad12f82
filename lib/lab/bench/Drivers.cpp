#include "lab/bench/Drivers.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Descriptor.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include "lab/Text.h"
#include <cmath>
#include <fmt/format.h>

namespace hunch::lab {

namespace {

/// Of the time in the steady state.
constexpr double kBatchShare = 0.01;
constexpr double kShortestBatchSeconds = 0.001;

constexpr std::string_view kMainParameters = "([Ljava/lang/String;)";

constexpr std::string_view kAssemblyDriver = R"(
.class public "{package}HunchBenchDriver"
.field static volatile result {type}
.method static batch([Ljava/lang/String;J)J
    .args words calls
    .local start J
    invokestatic java/lang/System.nanoTime()J
    lstore start
again:
    {passing}
    invokestatic "{holder}.{method}" "{descriptor}"
    {keeping}
    lload calls
    lconst_1
    lsub
    dup2
    lstore calls
    lconst_0
    lcmp
    ifgt again
    invokestatic java/lang/System.nanoTime()J
    lload start
    lsub
    lreturn
.end
.method static show()V
    getstatic java/lang/System.out Ljava/io/PrintStream;
    getstatic result {type}
    invokevirtual java/io/PrintStream.println({type})V
    return
.end
.method public static main([Ljava/lang/String;)V
    .args words
    .local done I
    .local calls J
    .local total J
    .local took J
{preparing}
    iconst_0
    istore done
    lconst_1
    lstore calls
    lconst_0
    lstore total
iterate:
    aload words
    lload calls
    invokestatic batch([Ljava/lang/String;J)J
    lstore took
    iload done
    ifeq counted
    lload took
    lload total
    ladd
    lstore total
counted:
    iinc done 1
    iload done
    iconst_2
    if_icmpgt report
    invokestatic show()V
report:
    getstatic java/lang/System.out Ljava/io/PrintStream;
    dup
    dup
    ldc "{marker}"
    invokevirtual java/io/PrintStream.println(Ljava/lang/String;)V
    lload took
    invokevirtual java/io/PrintStream.println(J)V
    lload calls
    invokevirtual java/io/PrintStream.println(J)V
    iload done
    iconst_2
    if_icmplt iterate
    lload took
    ldc {batch}L
    lcmp
    ifge grown
    lload calls
    dup2
    ladd
    lstore calls
grown:
    iload done
    iconst {iterations}
    if_icmplt iterate
    lload total
    ldc {limit}L
    lcmp
    iflt iterate
    aload words
    lconst_1
    invokestatic batch([Ljava/lang/String;J)J
    pop2
    invokestatic show()V
    return
.end
)";

constexpr std::string_view kLoxDriver = R"(
{preparing}
var hunchBenchResult;
fun hunchBenchBatch(calls) {{
  var start = clock();
  for (var i = 0; i < calls; i = i + 1) hunchBenchResult = {function}();
  return clock() - start;
}}
fun hunchBench() {{
  var calls = 1;
  var total = 0;
  for (var done = 1; done <= {iterations} or total < {limit:.9f}; done = done + 1) {{
    var took = hunchBenchBatch(calls);
    if (done > 1) total = total + took;
    if (done <= 2) print hunchBenchResult;
    print "{marker}";
    print took * 1000000000;
    print calls;
    if (done >= 2 and took < {batch:.9f}) calls = calls * 2;
  }}
  hunchBenchBatch(1);
  print hunchBenchResult;
}}
hunchBench();
)";

auto readClass(const bytecode::Assembly& program, std::string_view name) {
  const auto found = std::ranges::find(program.classes, name, &bytecode::AssembledClass::name);
  return bytecode::readClassFile(found == program.classes.end() ? std::vector<uint8_t>() : found->bytes);
}

/// The instructions that set a static field.
Expected<std::string> setField(const bytecode::Assembly& program, std::string_view holder, const Parameter& parameter) {
  const auto file = readClass(program, holder);
  if (!file) return Error{fmt::format("it has no class {}", bytecode::externalName(holder))};
  const auto field = std::ranges::find(file->fields, parameter.name, &bytecode::FieldInfo::name);
  if (field == file->fields.end() || !field->flags.isStatic() || field->flags.isPrivate() || field->flags.isFinal())
    return Error{fmt::format("{} has no static field {} that is neither private nor final",
                             bytecode::externalName(holder), parameter.name)};

  const llvm::StringRef value = parameter.values[0];
  const std::string_view type = field->descriptor;
  std::string literal;
  if (int32_t number = 0; type == "I" && !value.getAsInteger(10, number)) literal = fmt::to_string(number);
  if (int64_t number = 0; type == "J" && !value.getAsInteger(10, number)) literal = fmt::format("{}L", number);
  if (double number = 0; type == "D" && !value.getAsDouble(number) && std::isfinite(number))
    literal = fmt::format("{:.17e}", number);
  if (type == "Z" && (value == "true" || value == "false")) literal = value == "true" ? "1" : "0";
  if (type == "Ljava/lang/String;") literal = '"' + replaceAll(replaceAll(value, "\\", "\\\\"), "\"", "\\\"") + '"';
  if (literal.empty())
    return Error{fmt::format("'{}' is no value for {}, which must be an int, a long, a double, a boolean or a string",
                             value.str(), parameter.name)};
  return fmt::format("    ldc {}\n    putstatic \"{}.{}\" \"{}\"\n", literal, holder, parameter.name, type);
}

Expected<std::string> findDescriptor(const bytecode::Assembly& program, std::string_view holder,
                                     std::string_view name) {
  const auto file = readClass(program, holder);
  if (!file) return Error{fmt::format("it has no class {}", bytecode::externalName(holder))};
  for (const bytecode::MethodInfo& method : file->methods)
    if (method.name == name && method.flags.isStatic() && !method.flags.isPrivate() &&
        (method.descriptor.starts_with("()") || method.descriptor.starts_with(kMainParameters)))
      return std::string(method.descriptor);
  return Error{fmt::format("{} has no static method {} that is not private, and takes nothing or a String[]",
                           bytecode::externalName(holder), name)};
}

/// The instructions that set the parameters and call the set-up method.
Expected<std::string> prepareAssembly(const bytecode::Assembly& program, std::string_view holder,
                                      const Timing& timing) {
  std::string text;
  for (const Parameter& parameter : timing.parameters) {
    Expected<std::string> setting = setField(program, holder, parameter);
    if (!setting) return setting;
    text += *setting;
  }
  if (timing.setup.empty()) return text;

  auto [setupHolder, setup] = splitMethod(timing.setup, std::string(holder));
  std::ranges::replace(setupHolder, '.', '/');
  Expected<std::string> descriptor = findDescriptor(program, setupHolder, setup);
  if (!descriptor) return descriptor;
  constexpr std::string_view kDrops[] = {"", "pop", "pop2"};
  return fmt::format("{}    {}\n    invokestatic \"{}.{}\" \"{}\"\n    {}", text,
                     descriptor->starts_with("()") ? "" : "aload words", setupHolder, setup, *descriptor,
                     kDrops[bytecode::slotCount(bytecode::basicTypeOf(bytecode::resultDescriptorOf(*descriptor)))]);
}

} // namespace

std::pair<std::string, std::string> splitMethod(const std::string& text, const std::string& otherwise) {
  const size_t colons = text.rfind("::");
  if (colons != std::string::npos) return {text.substr(0, colons), text.substr(colons + 2)};
  const size_t dot = text.rfind('.');
  return {dot == std::string::npos ? otherwise : text.substr(0, dot), text.substr(dot + 1)};
}

DriverLimits::DriverLimits(const Timing& timing, double warmUpSeconds)
    : iterations(std::max<size_t>(timing.iterations, 2) + 1),
      nanoseconds(std::llround((timing.seconds + warmUpSeconds) * 1e9)),
      batchNanoseconds(std::llround(std::max(timing.seconds * kBatchShare, kShortestBatchSeconds) * 1e9)) {}

Expected<std::string> addDriver(const bytecode::Assembly& program, std::string_view holder, std::string_view method,
                                const Timing& timing, const DriverLimits& limits) {
  Expected<std::string> preparing = prepareAssembly(program, holder, timing);
  if (!preparing) return preparing;
  const Expected<std::string> descriptor = findDescriptor(program, holder, method);
  Expected<std::string> text = descriptor ? bytecode::disassemble(program) : descriptor;
  if (!text) return text;
  const std::string_view result = bytecode::resultDescriptorOf(*descriptor);
  const std::string_view type = result.size() > 1                                                ? "Ljava/lang/Object;"
                                : std::string_view("VBS").find(result) != std::string_view::npos ? "I"
                                                                                                 : result;
  using fmt::arg;
  return text->insert(text->find("\n.class "),
                      fmt::format(kAssemblyDriver, arg("package", holder.substr(0, holder.rfind('/') + 1)),
                                  arg("holder", holder), arg("preparing", *preparing), arg("method", method),
                                  arg("descriptor", *descriptor), arg("type", type),
                                  arg("passing", descriptor->starts_with("()") ? "" : "aload words"),
                                  arg("keeping", result == "V" ? "" : fmt::format("putstatic result {}", type)),
                                  arg("marker", kIterationMarker), arg("iterations", limits.iterations),
                                  arg("limit", limits.nanoseconds), arg("batch", limits.batchNanoseconds)));
}

Expected<std::string> makeLoxDriver(const Timing& timing, const DriverLimits& limits) {
  std::string preparing;
  for (const auto& [name, values] : timing.parameters) {
    const llvm::StringRef value = values[0];
    if (value.contains('"'))
      return Error{fmt::format("a string of Lox cannot hold the quote in the value of {}", name)};
    double number = 0;
    const bool isNumber =
        !value.getAsDouble(number) && value.find_first_not_of("-.0123456789") == llvm::StringRef::npos;
    const bool isBare = isNumber || value == "true" || value == "false" || value == "nil";
    preparing += fmt::format("{0} = {1}{2}{1}; ", name, isBare ? "" : "\"", value.str());
  }
  if (!timing.setup.empty()) preparing += timing.setup + "();";

  using fmt::arg;
  return fmt::format(kLoxDriver, arg("preparing", preparing), arg("function", timing.method),
                     arg("marker", kIterationMarker), arg("iterations", limits.iterations),
                     arg("limit", limits.nanoseconds / 1e9), arg("batch", limits.batchNanoseconds / 1e9));
}

Words makeProtocolEnvironment(const Timing& timing, const DriverLimits& limits, const std::string& stopFile) {
  std::string parameters;
  for (const auto& [name, values] : timing.parameters) parameters += fmt::format("{}={}\n", name, values[0]);
  return {"HUNCH_BENCH_VERSION=1",
          "HUNCH_BENCH_METHOD=" + timing.method,
          "HUNCH_BENCH_SETUP=" + timing.setup,
          "HUNCH_BENCH_PARAMS=" + parameters,
          fmt::format("HUNCH_BENCH_BATCHES={}", limits.iterations),
          fmt::format("HUNCH_BENCH_TOTAL_NS={}", limits.nanoseconds),
          fmt::format("HUNCH_BENCH_BATCH_NS={}", limits.batchNanoseconds),
          "HUNCH_BENCH_STOP_FILE=" + stopFile};
}

Expected<double> parseTime(std::string_view text) {
  constexpr size_t kLongestShown = 80;
  double number = 0;
  if (llvm::StringRef(text).trim().getAsDouble(number) || !std::isfinite(number) || number < 0)
    return Error{fmt::format("printed {:?} where a time should be", text.substr(0, kLongestShown))};
  return number;
}

Expected<std::optional<Batch>> findBatch(std::string_view out) {
  const std::string marker = std::string(kIterationMarker) + '\n';
  Batch batch{.begin = out.find(marker)};
  if (batch.begin == std::string_view::npos) return std::nullopt;
  batch.end = batch.begin + marker.size();
  double nanoseconds = 0;
  for (double* number : {&nanoseconds, &batch.calls}) {
    const size_t lineEnd = out.find('\n', batch.end);
    if (lineEnd == std::string_view::npos) return std::nullopt;
    const Expected<double> parsed = parseTime(out.substr(batch.end, lineEnd - batch.end));
    if (!parsed) return parsed.error();
    *number = *parsed;
    batch.end = lineEnd + 1;
  }
  batch.calls = std::max(batch.calls, 1.0);
  batch.msForEachCall = std::max(nanoseconds / 1e6 / batch.calls, kShortestMs);
  return batch;
}

} // namespace hunch::lab
