#include <gmock/gmock.h>
#include <hunch/CApi.h>

#include <map>
#include <string>
#include <utility>

namespace {

using testing::HasSubstr;

/// Frees the error, and gives its message, or "ok".
std::string outcomeOf(hunch_error* error) {
  const std::string message = error ? hunch_error_message(error) : "ok";
  hunch_error_free(error);
  return message;
}

#define OK(call) ASSERT_EQ(outcomeOf(call), "ok")

hunch_value integer(int64_t number) { return {HUNCH_INTEGER, {.integer = number}}; }

std::string takeText(hunch_ref* string) {
  char* text = nullptr;
  size_t length = 0;
  EXPECT_EQ(outcomeOf(hunch_ref_text(string, &text, &length)), "ok");
  const std::string copy(text, length);
  hunch_text_free(text);
  hunch_ref_free(string);
  return copy;
}

class CApi : public testing::Test {
protected:
  void SetUp() override {
    const char* flags[] = {"-Xbatch", "-XX:CompileThreshold=100"};
    const hunch_engine_options options = {HUNCH_BARE, flags, std::size(flags), true, 0};
    OK(hunch_engine_new(&options, &engine));
    OK(hunch_classes_new(&classes));
    OK(hunch_class_new("Demo", nullptr, 0, &demo));
  }

  void TearDown() override {
    hunch_class_free(demo);
    hunch_classes_free(classes);
    hunch_engine_free(engine);
  }

  hunch_method* addStatic(const char* name, const char* type) {
    return hunch_class_method(demo, name, type, nullptr, HUNCH_STATIC, nullptr);
  }

  void define() {
    OK(hunch_classes_build(classes, demo));
    OK(hunch_engine_define(engine, classes));
  }

  hunch_value call(const char* name, const std::vector<hunch_value>& arguments) {
    hunch_value result = {};
    EXPECT_EQ(outcomeOf(hunch_engine_call(engine, "Demo", name, arguments.data(), arguments.size(), &result)), "ok");
    return result;
  }

  hunch_engine* engine = nullptr;
  hunch_classes* classes = nullptr;
  hunch_class* demo = nullptr;
};

TEST_F(CApi, BuildsADispatchLoop) {
  hunch_method* code = hunch_class_method(demo, "run", "(Ljava/lang/String;)I", nullptr, HUNCH_STATIC, nullptr);
  hunch_emit_specialize(code, 0, "program");
  hunch_emit_string(code, "guest.txt", 9);
  hunch_emit_int(code, 7);
  hunch_emit_position(code);
  hunch_emit_int(code, 5);
  hunch_emit_merge_point(code, "pc");
  hunch_emit_require_constant(code, "I", "pc");
  hunch_emit_return(code);
  hunch_method* start = hunch_class_method(demo, "start", "()I", nullptr, HUNCH_STATIC | HUNCH_UNROLL, nullptr);
  hunch_emit_string(start, "program", 7);
  hunch_emit_call(start, HUNCH_CALL_STATIC, "Demo", "run", "(Ljava/lang/String;)I");
  hunch_emit_return(start);
  define();
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(call("start", {}).as.integer, 5);

  std::string methods;
  OK(hunch_engine_take_events(
      engine,
      [](void* data, const char* const* fields, const char* const* values, size_t count) {
        for (size_t i = 0; i < count; ++i)
          if (std::string_view(fields[i]) == "callee") *static_cast<std::string*>(data) += values[i];
      },
      &methods));
  EXPECT_THAT(methods, HasSubstr("Demo::run["));
}

TEST_F(CApi, BuildsSwitchesHandlersAndBets) {
  const char* names[] = {"choice", "divisor"};
  hunch_method* code = hunch_class_method(demo, "pick", "(II)I", names, HUNCH_STATIC, nullptr);
  const hunch_label targets[] = {hunch_method_label(code), hunch_method_label(code)};
  const hunch_label handler = hunch_method_label(code);
  const int32_t keys[] = {5, 1};
  hunch_emit_load(code, hunch_method_find(code, "choice"));
  hunch_emit_switch(code, keys, targets, 2, targets[0]);
  hunch_method_bind(code, targets[0]);
  hunch_emit_int(code, 100);
  hunch_emit_load(code, 1);
  hunch_emit_promote(code, "I", "the divisor");
  hunch_emit_op(code, "idiv");
  hunch_emit_return(code);
  hunch_method_bind(code, handler);
  hunch_emit_op(code, "pop");
  hunch_method_bind(code, targets[1]);
  hunch_emit_int(code, -1);
  hunch_emit_return(code);
  hunch_method_handle(code, targets[0], handler, handler, "java.lang.ArithmeticException");
  define();

  for (int i = 0; i < 300; ++i) ASSERT_EQ(call("pick", {integer(5), integer(4)}).as.integer, 25);
  EXPECT_EQ(call("pick", {integer(9), integer(0)}).as.integer, -1);
  EXPECT_EQ(call("pick", {integer(1), integer(4)}).as.integer, -1);

  std::string labels;
  OK(hunch_engine_take_events(
      engine,
      [](void* data, const char* const* fields, const char* const* values, size_t count) {
        for (size_t i = 0; i < count; ++i)
          if (std::string_view(fields[i]) == "label") *static_cast<std::string*>(data) += values[i];
      },
      &labels));
  EXPECT_THAT(labels, HasSubstr("the divisor"));
  std::map<std::string, double> statistics;
  OK(hunch_engine_statistics(
      engine,
      [](void* data, const char* path, double value) { (*static_cast<decltype(statistics)*>(data))[path] = value; },
      &statistics));
  EXPECT_GE(statistics["deoptimizations.total"], 1);
}

TEST_F(CApi, AClassRemembersItsFirstMistake) {
  hunch_method* code = addStatic("broken", "()V");
  hunch_emit_branch(code, "goto", 3);
  hunch_emit_op(code, "no such thing");
  hunch_emit_return(addStatic("ignored", "()V"));
  EXPECT_EQ(outcomeOf(hunch_classes_build(classes, demo)), "The method broken has no label 3");
}

TEST_F(CApi, MisuseIsAnError) {
  hunch_ref* object = nullptr;
  hunch_error* error = hunch_engine_new_array(engine, "int", 1, &object);
  EXPECT_EQ(hunch_error_kind_of(error), HUNCH_USAGE_ERROR);
  EXPECT_FALSE(hunch_error_exception(error));
  EXPECT_THAT(outcomeOf(error), HasSubstr("'int' is not the descriptor of a type"));
  EXPECT_FALSE(object);
  EXPECT_THAT(outcomeOf(hunch_engine_call(engine, nullptr, "f", nullptr, 0, nullptr)), HasSubstr("null pointer"));
  EXPECT_THAT(outcomeOf(hunch_engine_call(engine, "java/lang/Math", "abs", nullptr, 1, nullptr)),
              HasSubstr("null pointer"));
  EXPECT_THAT(outcomeOf(hunch_engine_collect(nullptr)), HasSubstr("null pointer"));
  EXPECT_THAT(outcomeOf(hunch_ref_length(nullptr, nullptr)), HasSubstr("The reference is null"));
  EXPECT_THAT(outcomeOf(hunch_classes_at(classes, 0, nullptr, nullptr, nullptr)), HasSubstr("no class 0"));
  EXPECT_THAT(outcomeOf(hunch_engine_bind_leaf(engine, nullptr, "f", "([I)V", std::abort, nullptr, nullptr)),
              HasSubstr("only Z, I, J, F and D"));
}

TEST_F(CApi, AGuestExceptionHasItsTrace) {
  hunch_class_source_file(demo, "demo.toy");
  hunch_method* code = addStatic("fail", "()V");
  hunch_method_line(code, 7, 3);
  hunch_emit_op(code, "aconst_null");
  hunch_emit_op(code, "athrow");
  define();

  hunch_error* error = hunch_engine_call(engine, "Demo", "fail", nullptr, 0, nullptr);
  ASSERT_EQ(hunch_error_kind_of(error), HUNCH_GUEST_EXCEPTION);
  const hunch_exception& thrown = *hunch_error_exception(error);
  EXPECT_STREQ(thrown.class_name, "java.lang.NullPointerException");
  ASSERT_EQ(thrown.frame_count, 1U);
  EXPECT_STREQ(thrown.frames[0].file, "demo.toy");
  EXPECT_EQ(thrown.frames[0].line, 7);
  EXPECT_EQ(thrown.frames[0].column, 3);
  bool isThrowable = false;
  OK(hunch_ref_is_instance_of(thrown.object, "Ljava/lang/Throwable;", &isThrowable));
  EXPECT_TRUE(isThrowable);
  hunch_error_free(error);
}

TEST_F(CApi, HostFunctionsPassObjectsAndErrors) {
  const auto echo = [](void*, const hunch_value* arguments, size_t, hunch_value* result) {
    *result = arguments[0];
    return arguments[0].as.object ? nullptr : hunch_error_new("nothing to echo");
  };
  int releases = 0;
  const auto release = [](void* data) { ++*static_cast<int*>(data); };
  constexpr const char* kType = "(Ljava/lang/String;)Ljava/lang/String;";
  OK(hunch_engine_bind(engine, nullptr, "echo", kType, echo, &releases, release));
  EXPECT_THAT(outcomeOf(hunch_engine_bind(engine, nullptr, "echo", kType, echo, &releases, release)),
              HasSubstr("already"));
  EXPECT_EQ(releases, 1);

  hunch_value argument = {HUNCH_TEXT, {.text = "grüß"}};
  hunch_value result = {};
  OK(hunch_engine_call(engine, "host/echo", "echo", &argument, 1, &result));
  EXPECT_EQ(takeText(result.as.object), "grüß");
  argument.as.text = nullptr;
  hunch_error* error = hunch_engine_call(engine, "host/echo", "echo", &argument, 1, &result);
  EXPECT_EQ(hunch_error_kind_of(error), HUNCH_HOST_ERROR);
  EXPECT_EQ(outcomeOf(error), "nothing to echo");

  hunch_engine_free(std::exchange(engine, nullptr));
  EXPECT_EQ(releases, 2);
}

double mix(void* data, int32_t whole, float half, int64_t large, double quarter) {
  return *static_cast<double*>(data) + whole + half + static_cast<double>(large) + quarter;
}

TEST_F(CApi, ALeafGivesTheSameInEveryTier) {
  double base = 1000;
  OK(hunch_engine_bind_leaf(engine, nullptr, "mix", "(IFJD)D", reinterpret_cast<hunch_leaf>(mix), &base, nullptr));
  hunch_method* code = addStatic("run", "(I)D");
  hunch_emit_load(code, 0);
  hunch_emit_float(code, 0.5F);
  hunch_emit_long(code, int64_t{1} << 40);
  hunch_emit_double(code, 0.25);
  hunch_emit_call(code, HUNCH_CALL_STATIC, "host/mix", "mix", "(IFJD)D");
  hunch_emit_return(code);
  define();
  for (int i = 0; i < 300; ++i) ASSERT_EQ(call("run", {integer(-i)}).as.real, 0x1p40 + 1000.75 - i);
}

TEST_F(CApi, ObjectsFieldsAndArrays) {
  hunch_class_field(demo, "bytes", "[B", 0, nullptr);
  hunch_class_field(demo, "count", "J", HUNCH_STATIC, nullptr);
  hunch_method* code = hunch_class_constructor(demo, "(I)V", nullptr, 0);
  hunch_emit_load(code, 0);
  hunch_emit_load(code, 1);
  hunch_emit_new_array(code, "B");
  hunch_emit_put(code, "Demo", "bytes", "[B", false);
  hunch_emit_return(code);
  define();

  const hunch_value four = integer(4);
  hunch_ref* object = nullptr;
  hunch_value bytes = {};
  hunch_value value = {};
  OK(hunch_engine_construct(engine, "Demo", &four, 1, &object));
  OK(hunch_ref_get(object, "bytes", &bytes));
  OK(hunch_ref_copy_from(bytes.as.object, "B", "abcd", 0, 4));
  OK(hunch_ref_set_at(bytes.as.object, 1, &four));
  char copied[5] = {};
  OK(hunch_ref_copy_to(bytes.as.object, "B", copied, 0, 4));
  EXPECT_STREQ(copied, "a\4cd");
  OK(hunch_engine_set_static(engine, "Demo", "count", &four));
  OK(hunch_engine_get_static(engine, "Demo", "count", &value));
  EXPECT_EQ(value.as.integer, 4);

  hunch_ref* string = nullptr;
  OK(hunch_engine_new_string(engine, "a\0b", 3, &string));
  EXPECT_EQ(takeText(string), std::string("a\0b", 3));

  bool isReleased = false;
  OK(hunch_ref_when_collected(object, [](void* data) { *static_cast<bool*>(data) = true; }, &isReleased));
  hunch_ref_free(bytes.as.object);
  hunch_ref_free(object);
  OK(hunch_engine_collect(engine));
  EXPECT_TRUE(isReleased);
}

TEST_F(CApi, ConstantTables) {
  const char* const words[] = {"zero", "one"};
  const int32_t indices[] = {0, 0, 1};
  hunch_method* code = addStatic("word", "()Ljava/lang/String;");
  hunch_emit_array(code, "Ljava/lang/String;", static_cast<const void*>(words), std::size(words));
  hunch_emit_array(code, "I", indices, std::size(indices));
  hunch_emit_int(code, 2);
  hunch_emit_op(code, "iaload");
  hunch_emit_op(code, "aaload");
  hunch_emit_return(code);
  define();
  EXPECT_EQ(takeText(call("word", {}).as.object), "one");
}

TEST_F(CApi, AUnitIsDefinedFromTextAndDropped) {
  OK(hunch_classes_assemble(classes, ".class Demo\n.method static seven()I\niconst 7\nireturn\n.end\n", "demo.hasm"));
  char* text = nullptr;
  OK(hunch_classes_disassemble(classes, HUNCH_BARE, &text));
  EXPECT_THAT(text, HasSubstr("seven()I"));
  hunch_text_free(text);

  hunch_unit* unit = nullptr;
  hunch_function* seven = nullptr;
  OK(hunch_unit_new(engine, &unit));
  OK(hunch_unit_define(unit, classes));
  OK(hunch_function_new(engine, "Demo", "seven", "()I", &seven));
  OK(hunch_unit_define(unit, nullptr));
  EXPECT_THAT(outcomeOf(hunch_engine_call(engine, "Demo", "seven", nullptr, 0, nullptr)),
              HasSubstr("There is no class"));
  hunch_value result = {};
  OK(hunch_function_call(seven, nullptr, 0, &result));
  EXPECT_EQ(result.as.integer, 7);
  hunch_function_free(seven);
  hunch_unit_free(unit);
}

} // namespace
