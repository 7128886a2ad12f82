#include "bytecode/Assembler.h"

#include "bytecode/assembly/MethodParser.h"

#include <algorithm>
#include <set>
#include <utility>

namespace hunch::bytecode {
namespace {

using Platform = Assembly::Platform;

bool isFileDirective(const Token& token) {
  return token.is(".class") || token.is(".interface") || token.is(".version") || token.is(".platform");
}

/// Calls `visit` with the first token of each line, and the one after it, until it returns false.
template <class Visit>
void forEachLine(std::span<const Token> tokens, Visit visit) {
  for (size_t i = 0; i + 1 < tokens.size(); ++i)
    if ((i == 0 || tokens[i - 1].kind == Token::Kind::EndOfLine) && !visit(tokens[i], tokens[i + 1])) return;
}

/// Reads one class, from its `.class` to the next directive of the file.
class ClassParser {
public:
  ClassParser(Parser& parser, std::string_view sourceName, ConstantPoolBuilder pool)
      : parser_(parser), header_(parser.peek()), sourceName_(sourceName), draft_{.pool = std::move(pool)},
        constants_(parser, draft_), attributes_(parser, constants_, draft_.attributes) {}

  void parse() {
    parseHeader();
    lookAhead();
    while (!parser_.atEnd() && !isFileDirective(parser_.peek())) {
      parseDirective(parser_.take());
      parser_.endLine();
    }
  }

  const std::vector<uint16_t>& ldcConstants() const { return constants_.ldcConstants(); }

  void finish(Assembly& assembly) {
    if (!hasSource_) appendU2(attributes_.single(header_, "SourceFile"), pool().utf8(sourceName_));
    if (assembly.platform == Platform::Bare) attributes_.single(header_, kBareAttribute);
    for (const MemberDraft& component : components_) {
      std::vector<uint8_t>& out = attributes_.addEntry("Record");
      appendU2s(out, {pool().utf8(component.name), pool().utf8(component.descriptor)});
      appendAttributes(out, component.attributes, pool());
    }
    if (version_) draft_.majorVersion = *version_;
    const auto isMain = [](const MethodDraft& method) { return method.name == "main" && method.flags.isStatic(); };
    if (assembly.mainClass.empty() && std::ranges::any_of(draft_.methods, isMain)) assembly.mainClass = draft_.name;

    const std::string name = draft_.name;
    auto bytes = writeClassFile(std::move(draft_));
    if (!bytes) {
      const auto& [message, method] = bytes.error();
      parser_.fail(method ? *methodHeaders_[*method] : header_, "{}", message);
    } else if (const auto read =
                   readClassFile(*bytes, {.nameForErrors = name, .keepSubroutines = true, .enablePreview = true});
               !read) {
      parser_.fail(header_, "{}", read.error().message);
    } else {
      assembly.classes.push_back({name, std::move(*bytes)});
    }
  }

private:
  ConstantPoolBuilder& pool() { return draft_.pool; }

  void parseHeader() {
    const bool isInterface = parser_.take().is(".interface");
    draft_.flags = parser_.flags(kOnClass);
    draft_.flags.bits |= isInterface || draft_.flags.isInterface() ? kAccInterface | kAccAbstract : kAccSuper;
    draft_.name = parser_.className();
    if (draft_.name == "java/lang/Object") draft_.superName.clear();
    parser_.endLine();
  }

  /// Finds what may be used before the line that gives it.
  void lookAhead() {
    forEachLine(parser_.rest(), [&](const Token& first, const Token& second) {
      if (first.is(".bootstrap")) constants_.declareBootstrap(second);
      hasSource_ |= first.is(".source");
      return !isFileDirective(first);
    });
  }

  void parseDirective(const Token& directive) {
    if (AttributeParser(parser_, constants_, *currentAttributes_).parseCommon(directive)) return;
    currentAttributes_ = &draft_.attributes;
    if (directive.is(".method")) {
      parseMethod(directive);
    } else if (directive.is(".field")) {
      parseField();
    } else if (directive.is(".super")) {
      if (std::exchange(hasSuper_, true)) parser_.fail(directive, ".super is given twice");
      draft_.superName = parser_.className();
    } else if (directive.is(".implements")) {
      do draft_.interfaces.emplace_back(parser_.className());
      while (!parser_.atEndOfLine());
    } else if (directive.is(".bootstrap")) {
      parser_.name("a name for the bootstrap method");
      BootstrapMethod& method = draft_.bootstrapMethods.emplace_back(constants_.methodHandle());
      if (!parser_.atEndOfLine()) parser_.braced([&] { method.arguments.push_back(constants_.loadable().index); });
    } else if (directive.is(".classversion")) {
      version_ = parser_.integer(kOldestMajorVersion, kNewestMajorVersion, "a class file version");
      if (!parser_.atEndOfLine()) draft_.minorVersion = parser_.u2("a minor version");
    } else if (!parseAttribute(directive)) {
      if (directive.text.starts_with('.'))
        parser_.fail(directive, "'{}' is not a directive of a class", directive.text);
      else
        parser_.fail(directive, "'{}' is outside any .method", directive.text);
    }
  }

  bool parseAttribute(const Token& directive) {
    if (directive.is(".source")) {
      if (!parser_.accept("none"))
        appendU2(attributes_.single(directive, "SourceFile"), constants_.utf8("a file name"));
    } else if (directive.is(".inner")) {
      const AccessFlags flags = parser_.flags(kOnInnerClass);
      const uint16_t inner = constants_.classRef();
      const uint16_t outer = parser_.accept("none") ? 0 : constants_.classRef();
      const uint16_t name = parser_.accept("none") ? 0 : constants_.utf8("a simple name");
      appendU2s(attributes_.addEntry("InnerClasses"), {inner, outer, name, flags.bits});
    } else if (directive.is(".enclosing")) {
      const uint16_t owner = constants_.classRef();
      const MemberName method = parser_.atEndOfLine() ? MemberName{} : parser_.method(/*mayHaveOwner=*/false);
      appendU2s(attributes_.single(directive, "EnclosingMethod"),
                {owner, method.name.empty() ? 0U : pool().nameAndType(method.name, method.descriptor)});
    } else if (directive.is(".nesthost")) {
      constants_.needVersion(55);
      appendU2(attributes_.single(directive, "NestHost"), constants_.classRef());
    } else if (directive.is(".nestmembers")) {
      constants_.needVersion(55);
      attributes_.parseClassList("NestMembers");
    } else if (directive.is(".permits")) {
      constants_.needVersion(61);
      attributes_.parseClassList("PermittedSubclasses");
    } else if (directive.is(".record")) {
      constants_.needVersion(60);
      attributes_.table("Record");
    } else if (directive.is(".component")) {
      constants_.needVersion(60);
      const MemberName component = parser_.field(/*mayHaveOwner=*/false);
      currentAttributes_ =
          &components_.emplace_back(AccessFlags{}, std::string(component.name), std::string(component.descriptor))
               .attributes;
    } else {
      return false;
    }
    return true;
  }

  MemberName parseMemberHeader(MemberDraft& member, FlagOwners kind) {
    member.flags = parser_.flags(kind);
    const Token& token = parser_.peek();
    const MemberName parsed =
        kind == kOnField ? parser_.field(/*mayHaveOwner=*/false) : parser_.method(/*mayHaveOwner=*/false);
    member.name = parsed.name;
    member.descriptor = parsed.descriptor;
    if (!members_.emplace(parsed.name, parsed.descriptor).second)
      parser_.fail(token, "{} {} is defined twice", parsed.name, parsed.descriptor);
    return parsed;
  }

  void parseField() {
    MemberDraft& field = draft_.fields.emplace_back();
    parseMemberHeader(field, kOnField);
    currentAttributes_ = &field.attributes;
    if (!parser_.accept("=")) return;
    if (!field.flags.isStatic()) parser_.fail(parser_.peek(), "only a static field can have a value");
    appendU2(field.attributes.emplace_back("ConstantValue").body, constants_.valueOfType(field.descriptor));
  }

  void parseMethod(const Token& header) {
    methodHeaders_.push_back(&header);
    MethodDraft& method = draft_.methods.emplace_back();
    const MemberName name = parseMemberHeader(method, kOnMethod);
    parser_.endLine();
    if (method.name == "<clinit>")
      method.flags.bits |= kAccStatic;
    else if (draft_.flags.isInterface() && !method.flags.isAbstract())
      constants_.needVersion(52);
    MethodParser(parser_, constants_, method, name.descriptor, /*ownLines=*/!hasSource_).parse(header);
  }

  Parser& parser_;
  const Token& header_;
  std::string_view sourceName_;
  ClassDraft draft_;
  ConstantParser constants_;
  AttributeParser attributes_;
  std::vector<RawAttribute>* currentAttributes_ = &draft_.attributes; ///< Of the latest declaration.
  std::vector<MemberDraft> components_;
  std::vector<const Token*> methodHeaders_;
  std::set<std::pair<std::string_view, std::string_view>> members_;
  std::optional<uint16_t> version_;
  bool hasSource_ = false;
  bool hasSuper_ = false;
};

void assembleClass(Parser& parser, std::string_view sourceName, Assembly& assembly) {
  const size_t start = parser.position();
  std::optional<ClassParser> pass(std::in_place, parser, sourceName, ConstantPoolBuilder());
  pass->parse();
  if (parser.failed()) return;
  if (std::ranges::any_of(pass->ldcConstants(), [](uint16_t index) { return index > UINT8_MAX; })) {
    // Some `ldc` was widened, which moves the instructions after it. Start over with those constants first.
    parser.rewind(start);
    pass.emplace(parser, sourceName, ConstantPoolBuilder(pass->ldcConstants()));
    pass->parse();
  }
  if (!parser.failed()) pass->finish(assembly);
}

Expected<Assembly> assembleTokens(std::span<const Token> tokens, std::string_view sourceName) {
  Assembly assembly;
  forEachLine(tokens, [&](const Token& first, const Token& second) {
    if (first.is(".platform") && second.is("jdk")) assembly.platform = Platform::Jdk;
    return !first.is(".platform");
  });

  Parser parser(tokens);
  std::set<std::string> names;
  while (!parser.atEnd()) {
    const Token& first = parser.peek();
    if (first.is(".class") || first.is(".interface")) {
      assembleClass(parser, sourceName, assembly);
      if (!parser.failed() && !names.insert(assembly.classes.back().name).second)
        parser.fail(first, "the class {} is defined twice", assembly.classes.back().name);
      continue;
    }
    if (parser.accept(".platform")) {
      constexpr std::string_view kPlatforms[] = {"bare", "jdk"};
      if (static_cast<Platform>(parser.oneOf(kPlatforms, "a platform")) != assembly.platform)
        parser.fail(first, "this contradicts an earlier .platform");
    } else if (parser.accept(".version")) {
      if (const int32_t version = parser.intLiteral(); version != kAssemblyVersion)
        parser.fail(first,
                    "this assembler reads format version {}, not {}; a class file's version is set by .classversion",
                    kAssemblyVersion, version);
    } else {
      parser.failExpecting(".class");
    }
    parser.endLine();
  }
  if (assembly.classes.empty()) parser.fail(parser.peek(), "the file has no .class");
  if (parser.failed()) return parser.error();
  return assembly;
}

} // namespace

Expected<Assembly> assemble(std::string_view text, std::string_view fileName) {
  const std::string sourceName = fromStandardUtf8(fileName.substr(fileName.rfind('/') + 1)).value_or("Unknown.hasm");
  const auto tokens = tokenize(text);
  auto assembly = tokens ? assembleTokens(*tokens, sourceName) : tokens.error();
  if (!assembly) return Error{fmt::format("{}:{}", fileName, assembly.error().message)};
  return assembly;
}

} // namespace hunch::bytecode
