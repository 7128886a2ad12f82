#include "Fixtures.h"

#include "bytecode/ClassWriter.h"
#include "bytecode/Descriptor.h"

#include <functional>

namespace hunch::bytecode {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPoint = R"(
.class public final geo/Point
.implements java/io/Serializable
.source "Point.java"
.nesthost geo/Shapes
.inner static geo/Point geo/Shapes Point
.component x I
.field static final SCALE D = 2.5
.field x I
    .annotation LFirst; { a = { int 1, annotation LNested; { b = enum LE; X } } }
    .annotation LStable;
.method get()I
    .throws java/io/IOException
    .line 7
    aload_0
    getfield x I
    .line 9
    ireturn
.end
)";

TEST(Descriptor, SplitsMethodDescriptors) {
  const MethodDescriptor parsed = parseMethodDescriptor("(J[[DLa)b;Z)[Lc;");
  EXPECT_THAT(parsed.parameters, ElementsAre("J", "[[D", "La)b;", "Z"));
  EXPECT_EQ(parsed.result, "[Lc;");
  EXPECT_EQ(parsed.parameterSlots, 5U);
  EXPECT_EQ(sourceMethodName("a/B", "f", "(I[La/C;)V"), "void a.B.f(int, a.C[])");
}

TEST(Descriptor, RefusesWhatTheGrammarDoes) {
  for (const char* text : {"", "V", "[", "L;", "La", "La//b;", "La.b;", "II", "[V", "Q"})
    EXPECT_FALSE(isValidFieldDescriptor(text)) << text;
  for (const char* text : {"", "(", "()", "(V)V", "I)V", "()VV"}) EXPECT_FALSE(isValidMethodDescriptor(text)) << text;
  EXPECT_TRUE(isValidFieldDescriptor(repeated("[", 255) + "I"));
  EXPECT_FALSE(isValidFieldDescriptor(repeated("[", 256) + "I"));
}

TEST(ModifiedUtf8, EncodesZeroAndSurrogatesItsOwnWay) {
  const std::string modified = "a\xC0\x80\xC3\xA9\xED\xA0\xBD\xED\xB8\x80";
  EXPECT_EQ(encodeModifiedUtf8(u"a\0é😀"sv), modified);
  EXPECT_EQ(decodeModifiedUtf8(modified), u"a\0é😀"sv);
  EXPECT_EQ(toStandardUtf8(modified), "a\0é😀"sv);
  EXPECT_EQ(fromStandardUtf8("a\0é😀"sv), modified);
  EXPECT_EQ(toStandardUtf8("\xED\xA0\xBD"), "\uFFFD");
  for (const std::string_view text : {"\0"sv, "😀"sv, "\xC3"sv, "\x80"sv, "\xC1\x81"sv})
    EXPECT_FALSE(isValidModifiedUtf8(text));
}

TEST(Reader, GivesTheModel) {
  const ClassFile file = classOf(kPoint);
  EXPECT_EQ(file.name, "geo/Point");
  EXPECT_EQ(file.superName, "java/lang/Object");
  EXPECT_EQ(file.sourceFile, "Point.java");
  EXPECT_EQ(file.pool.className(file.interfaces.at(0)), "java/io/Serializable");
  EXPECT_EQ(file.pool.className(file.nestHost), "geo/Shapes");
  EXPECT_EQ(file.pool.utf8(file.innerClasses.at(0).innerName), "Point");
  EXPECT_EQ(file.recordComponents->at(0).name, "x");
  EXPECT_EQ(file.pool.doubleValue(file.findField("SCALE", "D")->constantValue), 2.5);
  const MethodInfo& get = *file.findMethod("get", "()I");
  EXPECT_EQ(file.pool.className(get.exceptions.at(0)), "java/io/IOException");
  EXPECT_EQ(get.code->lineAt(1), 7);
  EXPECT_EQ(get.code->lineAt(4), 9);
}

TEST(Reader, FindsAnAnnotationPastNestedValues) {
  const ClassFile file = classOf(kPoint);
  EXPECT_TRUE(file.hasAnnotation(file.fields[1], "LStable;"));
  EXPECT_FALSE(file.hasAnnotation(file.fields[1], "LNested;"));
  EXPECT_FALSE(file.hasAnnotation(file.fields[0], "LStable;"));
}

TEST(Reader, NamesEveryTruncationAndAnySurplus) {
  std::vector<uint8_t> bytes = bytesOf(kPoint);
  for (auto end = bytes.begin(); end != bytes.end(); ++end)
    EXPECT_EQ(errorOf(readClassFile({bytes.begin(), end})), "Truncated class file") << end - bytes.begin();
  bytes.push_back(0);
  EXPECT_EQ(errorOf(readClassFile(bytes)), "Extra bytes at the end of class file geo/Point");
}

TEST(Reader, ChecksMagicAndVersion) {
  std::vector<uint8_t> bytes = bytesOf(kPoint);
  bytes[7] = 70;
  const auto tooNew = readClassFile(bytes, {.nameForErrors = "geo/Point"});
  EXPECT_EQ(tooNew.error().kind, ReadError::Kind::UnsupportedVersion);
  EXPECT_THAT(errorOf(tooNew), HasSubstr("geo/Point has been compiled by a more recent version"));
  bytes[7] = 69;
  EXPECT_TRUE(readClassFile(bytes));
  EXPECT_FALSE(readClassFile(bytes, {.newestVersion = 65}));
  bytes[4] = bytes[5] = 0xFF;
  EXPECT_THAT(errorOf(readClassFile(bytes)), HasSubstr("--enable-preview"));
  EXPECT_TRUE(readClassFile(bytes, {.enablePreview = true}));
  bytes[0] = 0;
  EXPECT_THAT(errorOf(readClassFile(bytes)), HasSubstr("Incompatible magic value 16693950"));
}

TEST(Reader, RefusesMalformedClasses) {
  const std::pair<std::function<void(ClassDraft&)>, const char*> cases[] = {
      {[](ClassDraft& c) { c.pool.utf8("\xFF"); }, "Illegal UTF8 string"},
      {[](ClassDraft& c) { c.pool.className("a.b"); }, "Illegal class name \"a.b\""},
      {[](ClassDraft& c) { c.pool.methodType("()V"); }, "does not support constant tag 16"},
      {[](ClassDraft& c) { c.pool.memberRef(ConstantTag::Methodref, "A", "<init>", "()I"); }, "illegal signature"},
      {[](ClassDraft& c) { c.majorVersion = 51, c.pool.methodHandle(ReferenceKind::GetField, 999); }, "index 999"},
      {[](ClassDraft& c) { c.majorVersion = 51, c.pool.dynamic(ConstantTag::InvokeDynamic, 0, "f", "()V"); },
       "Missing BootstrapMethods"},
      {[](ClassDraft& c) { c.superName = ""; }, "Invalid superclass index 0"},
      {[](ClassDraft& c) { c.flags.bits = kAccFinal | kAccAbstract; }, "Illegal class modifiers in class T: 0x410"},
      {[](ClassDraft& c) { c.interfaces = {"I", "I"}; }, "Duplicate interface name"},
      {[](ClassDraft& c) { c.fields.assign(2, {{}, "f", "I"}); }, "Duplicate field name"},
      {[](ClassDraft& c) { c.fields.push_back({{kAccPublic | kAccPrivate}, "f", "I"}); }, "Illegal field modifiers"},
      {[](ClassDraft& c) {
         c.fields.push_back({{kAccStatic}, "f", "J", {{"ConstantValue", {0, uint8_t(c.pool.intValue(1))}}}});
       },
       "Inconsistent constant value type"},
      {[](ClassDraft& c) { c.methods.push_back({{{}, "m", "()V"}}); }, "Absent Code attribute"},
      {[](ClassDraft& c) { c.methods.push_back({{{}, "m", "(I)V"}, Code{.bytes = {0xB1}}, 0, 1}); },
       "can't fit into locals"},
      {[](ClassDraft& c) {
         c.methods.push_back({{{}, "m", "()V"}, Code{.bytes = {0xB1}, .handlers = {{0, 2, 0}}}, 1});
       },
       "Illegal exception table range"},
      {[](ClassDraft& c) { c.attributes.assign(2, {"SourceFile", {0, uint8_t(c.pool.utf8("a"))}}); },
       "Multiple 'SourceFile'"},
      {[](ClassDraft& c) { c.attributes.push_back({"SourceFile", {0}}); }, "Wrong SourceFile attribute length"},
  };
  for (const auto& [spoil, message] : cases) {
    ClassDraft draft{.name = "T"};
    spoil(draft);
    EXPECT_THAT(errorOf(readClassFile(must(writeClassFile(std::move(draft))))), HasSubstr(message));
  }
}

} // namespace
} // namespace hunch::bytecode
