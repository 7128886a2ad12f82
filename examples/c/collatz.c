// A language's front end in C, in miniature. It builds a function that calls itself in tail position, and gives it a
// host function to report to.
//
//     cc collatz.c $(pkg-config --cflags --libs hunch) -o collatz

#include <hunch/CApi.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hunch_error* error) {
  if (!error) return;
  fprintf(stderr, "%s\n", hunch_error_message(error));
  exit(1);
}

static hunch_error* too_large(void* data, const hunch_value* arguments, size_t count, hunch_value* result) {
  char message[64];
  (void)data, (void)count, (void)result;
  snprintf(message, sizeof message, "3 * %" PRId64 " does not fit", arguments[0].as.integer);
  return hunch_error_new(message);
}

// steps(n, done) = n == 1 ? done : steps(n is even ? n / 2 : 3 * n + 1, done + 1)
static void emit_steps(hunch_class* builder) {
  const hunch_local n = 0, done = 1;
  hunch_method* code = hunch_class_method(builder, "steps", "(JI)I", NULL, HUNCH_STATIC | HUNCH_TAIL_CALLS, NULL);
  const hunch_label more = hunch_method_label(code), odd = hunch_method_label(code);
  const hunch_label again = hunch_method_label(code), overflow = hunch_method_label(code);

  hunch_emit_load(code, n);
  hunch_emit_long(code, 1);
  hunch_emit_op(code, "lcmp");
  hunch_emit_branch(code, "ifne", more);
  hunch_emit_load(code, done);
  hunch_emit_return(code);

  hunch_method_bind(code, more);
  hunch_emit_load(code, n);
  hunch_emit_op(code, "dup2");
  hunch_emit_op(code, "l2i");
  hunch_emit_int(code, 1);
  hunch_emit_op(code, "iand");
  hunch_emit_branch(code, "ifne", odd);
  hunch_emit_int(code, 1);
  hunch_emit_op(code, "lshr");
  hunch_emit_branch(code, "goto", again);

  hunch_method_bind(code, odd);
  hunch_emit_long(code, 3);
  hunch_emit_checked_branch(code, "lmul", overflow);
  hunch_emit_long(code, 1);
  hunch_emit_op(code, "ladd");

  hunch_method_bind(code, again);
  hunch_emit_increment(code, done, 1);
  hunch_emit_load(code, done);
  hunch_emit_call(code, HUNCH_CALL_STATIC, "Collatz", "steps", "(JI)I");
  hunch_emit_return(code);

  hunch_method_bind(code, overflow);
  hunch_emit_op(code, "pop2");
  hunch_emit_call(code, HUNCH_CALL_STATIC, "host/too_large", "too_large", "(J)I");
  hunch_emit_return(code);
}

static hunch_error* count_steps(const hunch_function* steps, int64_t start, hunch_value* result) {
  const hunch_value arguments[] = {{HUNCH_INTEGER, {.integer = start}}, {HUNCH_INTEGER, {.integer = 0}}};
  return hunch_function_call(steps, arguments, 2, result);
}

int main(void) {
  hunch_engine* engine;
  hunch_class* builder;
  hunch_classes* classes;
  hunch_function* steps;
  check(hunch_engine_new(NULL, &engine));
  check(hunch_engine_bind(engine, NULL, "too_large", "(J)I", too_large, NULL, NULL));
  check(hunch_class_new("Collatz", NULL, 0, &builder));
  emit_steps(builder);
  check(hunch_classes_new(&classes));
  check(hunch_classes_build(classes, builder));
  check(hunch_engine_define(engine, classes));
  check(hunch_function_new(engine, "Collatz", "steps", NULL, &steps));

  hunch_value result;
  int64_t longest = 0;
  for (int64_t start = 1; start < 100000; ++start) {
    check(count_steps(steps, start, &result));
    if (result.as.integer > longest) longest = result.as.integer;
  }
  printf("longest: %" PRId64 " steps\n", longest);

  hunch_error* error = count_steps(steps, INT64_MAX, &result);
  printf("error: %s\n", error ? hunch_error_message(error) : "none");

  hunch_error_free(error);
  hunch_function_free(steps);
  hunch_classes_free(classes);
  hunch_class_free(builder);
  hunch_engine_free(engine);
  return 0;
}
