#include "bare/Library.h"

#include "bare/EmbeddedClasses.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::bare {

namespace {

constexpr std::string_view kRootClasses =
#include "Library.inc"
    ;

struct ThrowableClass {
  std::string_view name; ///< In java/lang, as is `super`.
  std::string_view super;
};

constexpr ThrowableClass kThrowables[] = {
    {"Exception", "Throwable"},
    {"CloneNotSupportedException", "Exception"},
    {"ReflectiveOperationException", "Exception"},
    {"ClassNotFoundException", "ReflectiveOperationException"},
    {"InstantiationException", "ReflectiveOperationException"},
    {"RuntimeException", "Exception"},
    {"ArithmeticException", "RuntimeException"},
    {"ArrayStoreException", "RuntimeException"},
    {"ClassCastException", "RuntimeException"},
    {"IllegalArgumentException", "RuntimeException"},
    {"NumberFormatException", "IllegalArgumentException"},
    {"IllegalMonitorStateException", "RuntimeException"},
    {"IllegalStateException", "RuntimeException"},
    {"IndexOutOfBoundsException", "RuntimeException"},
    {"ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException"},
    {"StringIndexOutOfBoundsException", "IndexOutOfBoundsException"},
    {"NegativeArraySizeException", "RuntimeException"},
    {"NullPointerException", "RuntimeException"},
    {"SecurityException", "RuntimeException"},
    {"UnsupportedOperationException", "RuntimeException"},
    {"Error", "Throwable"},
    {"AssertionError", "Error"},
    {"LinkageError", "Error"},
    {"BootstrapMethodError", "LinkageError"},
    {"ClassCircularityError", "LinkageError"},
    {"ClassFormatError", "LinkageError"},
    {"UnsupportedClassVersionError", "ClassFormatError"},
    {"ExceptionInInitializerError", "LinkageError"},
    {"IncompatibleClassChangeError", "LinkageError"},
    {"AbstractMethodError", "IncompatibleClassChangeError"},
    {"IllegalAccessError", "IncompatibleClassChangeError"},
    {"InstantiationError", "IncompatibleClassChangeError"},
    {"NoSuchFieldError", "IncompatibleClassChangeError"},
    {"NoSuchMethodError", "IncompatibleClassChangeError"},
    {"NoClassDefFoundError", "LinkageError"},
    {"UnsatisfiedLinkError", "LinkageError"},
    {"VerifyError", "LinkageError"},
    {"VirtualMachineError", "Error"},
    {"InternalError", "VirtualMachineError"},
    {"OutOfMemoryError", "VirtualMachineError"},
    {"StackOverflowError", "VirtualMachineError"},
};

const ThrowableClass* findThrowable(std::string_view name) {
  constexpr std::string_view kPackage = "java/lang/";
  if (!name.starts_with(kPackage)) return nullptr;
  const auto* found = std::ranges::find(kThrowables, name.substr(kPackage.size()), &ThrowableClass::name);
  return found == std::end(kThrowables) ? nullptr : found;
}

/// A class with nothing but Throwable's four constructors.
std::string throwableText(const ThrowableClass& type) {
  std::string text = fmt::format(".class public java/lang/{}\n.super java/lang/{}\n", type.name, type.super);
  const auto addConstructor = [&](std::string_view parameters, std::string_view loads, std::string_view passed) {
    text +=
        fmt::format(".method public <init>({})V\naload_0\n{}\ninvokespecial java/lang/{}.<init>({})V\nreturn\n.end\n",
                    parameters, loads, type.super, passed);
  };
  constexpr std::string_view kMessage = "Ljava/lang/String;";
  constexpr std::string_view kCause = "Ljava/lang/Throwable;";
  constexpr std::string_view kBoth = "Ljava/lang/String;Ljava/lang/Throwable;";
  addConstructor("", "", "");
  addConstructor(kMessage, "aload_1", kMessage);
  addConstructor(kBoth, "aload_1\naload_2", kBoth);
  if (type.name == "ExceptionInInitializerError") // It takes no message from its cause.
    addConstructor(kCause, "aconst_null\naload_1", kBoth);
  else
    addConstructor(kCause, "aload_1", kCause);
  return text;
}

bytecode::Assembly assembleOwn(std::string_view text) {
  Expected<bytecode::Assembly> assembly = bytecode::assemble(text, "Library.hasm");
  HUNCH_CHECK(assembly, assembly.error().message);
  return *std::move(assembly);
}

} // namespace

Library::Library() : roots_(assembleOwn(kRootClasses)), offered_(libraryClasses()) {
  std::ranges::move(speculationClasses(), std::back_inserter(roots_.classes));
}

bool Library::offers(std::string_view name) const {
  return std::ranges::count(offered_, name, &bytecode::AssembledClass::name) != 0;
}

bool Library::reserves(std::string_view name) const {
  return findThrowable(name) || std::ranges::count(roots_.classes, name, &bytecode::AssembledClass::name) != 0;
}

std::optional<std::vector<uint8_t>> Library::find(std::string_view name) const {
  if (const ThrowableClass* throwable = findThrowable(name))
    return std::move(assembleOwn(throwableText(*throwable)).classes.front().bytes);
  for (const std::vector<bytecode::AssembledClass>* classes : {&roots_.classes, &offered_})
    if (const auto found = std::ranges::find(*classes, name, &bytecode::AssembledClass::name); found != classes->end())
      return found->bytes;
  return std::nullopt;
}

} // namespace hunch::bare
