#ifndef HUNCH_CAPI_H
#define HUNCH_CAPI_H

// Hunch's API for C99, and for any language that can call C. Each function does what its namesake in the C++ headers
// does, and docs/c-api.md is the guide. These rules hold throughout:
//
// - A function that can fail returns an error, which the caller frees, or else NULL. Results go through the last
//   parameters, and are left alone on failure. A result that is not wanted may be NULL, unless it has a `_free` of its
//   own.
// - Text is UTF-8 with a NUL at its end. A type is a descriptor, such as "I" or "[Ljava/lang/String;", and a method's
//   is "(IJ)V". A class is named "pkg/Name" or "pkg.Name".
// - Nothing that is passed in is kept or freed, unless its function says so. Each `_free` takes NULL.

// NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hunch_error hunch_error;
typedef struct hunch_ref hunch_ref;
typedef struct hunch_classes hunch_classes;
typedef struct hunch_class hunch_class;
typedef struct hunch_method hunch_method;
typedef struct hunch_engine hunch_engine;
typedef struct hunch_unit hunch_unit;
typedef struct hunch_function hunch_function;
typedef struct hunch_bench hunch_bench;

/// Frees text that a function has given through a `char**`.
void hunch_text_free(char* text);

// Errors. What they give lasts as long as they do.

typedef enum {
  HUNCH_USAGE_ERROR,
  HUNCH_GUEST_EXCEPTION,
  HUNCH_INTERRUPTED,
  HUNCH_HOST_ERROR, ///< From hunch_error_new, or the host's memory has run out.
} hunch_error_kind;

typedef struct {
  const char* class_name;
  const char* method;
  const char* file; ///< Empty if unknown.
  int line;         ///< -1 if unknown.
  int column;       ///< Likewise.
} hunch_frame;

typedef struct {
  const hunch_ref* object;
  const char* class_name;
  const char* message;
  const hunch_frame* frames; ///< Innermost first.
  size_t frame_count;
} hunch_exception;

/// For a host function to return.
hunch_error* hunch_error_new(const char* message);
void hunch_error_free(hunch_error* error);
hunch_error_kind hunch_error_kind_of(const hunch_error* error);
const char* hunch_error_message(const hunch_error* error);
/// NULL unless the guest has thrown, or was interrupted.
const hunch_exception* hunch_error_exception(const hunch_error* error);

// Values. The caller frees the object of a result. A result is never text: a string is an object.

typedef enum { HUNCH_VOID, HUNCH_BOOL, HUNCH_INTEGER, HUNCH_REAL, HUNCH_TEXT, HUNCH_OBJECT } hunch_kind;

typedef struct {
  hunch_kind kind;
  union {
    bool truth;
    int64_t integer;
    double real;
    const char* text;
    hunch_ref* object; ///< NULL is null.
  } as;
} hunch_value;

hunch_error* hunch_ref_copy(const hunch_ref* object, hunch_ref** copy);
void hunch_ref_free(hunch_ref* object);
hunch_error* hunch_ref_is_same(const hunch_ref* object, const hunch_ref* other, bool* is_same);
hunch_error* hunch_ref_is_instance_of(const hunch_ref* object, const char* type, bool* is_instance);
hunch_error* hunch_ref_class_name(const hunch_ref* object, char** name);
/// The length counts bytes, and tells of any NUL inside.
hunch_error* hunch_ref_text(const hunch_ref* string, char** text, size_t* length);
hunch_error* hunch_ref_get(const hunch_ref* object, const char* field, hunch_value* value);
hunch_error* hunch_ref_set(const hunch_ref* object, const char* field, const hunch_value* value);
hunch_error* hunch_ref_call(const hunch_ref* object, const char* method, const hunch_value* arguments, size_t count,
                            hunch_value* result);
hunch_error* hunch_ref_length(const hunch_ref* array, int32_t* length);
hunch_error* hunch_ref_at(const hunch_ref* array, int32_t index, hunch_value* value);
hunch_error* hunch_ref_set_at(const hunch_ref* array, int32_t index, const hunch_value* value);
/// `element` is the primitive type that the host's memory holds.
hunch_error* hunch_ref_copy_to(const hunch_ref* array, const char* element, void* target, int32_t start, size_t count);
hunch_error* hunch_ref_copy_from(const hunch_ref* array, const char* element, const void* source, int32_t start,
                                 size_t count);
hunch_error* hunch_ref_when_collected(const hunch_ref* object, void (*release)(void* data), void* data);

// A list of finished classes.

typedef enum { HUNCH_BARE, HUNCH_JDK } hunch_platform;

hunch_error* hunch_classes_new(hunch_classes** classes);
void hunch_classes_free(hunch_classes* classes);
// These four add to the list.
hunch_error* hunch_classes_build(hunch_classes* classes, const hunch_class* builder);
hunch_error* hunch_classes_assemble(hunch_classes* classes, const char* text, const char* file_name);
hunch_error* hunch_classes_load(hunch_classes* classes, const char* path);
hunch_error* hunch_classes_add(hunch_classes* classes, const char* name, const uint8_t* bytes, size_t length);
size_t hunch_classes_count(const hunch_classes* classes);
/// What it gives lasts until the list changes.
hunch_error* hunch_classes_at(const hunch_classes* classes, size_t index, const char** name, const uint8_t** bytes,
                              size_t* length);
hunch_error* hunch_classes_disassemble(const hunch_classes* classes, hunch_platform platform, char** text);
hunch_error* hunch_classes_save(const hunch_classes* classes, const char* directory);
hunch_error* hunch_classes_save_assembly(const hunch_classes* classes, const char* path, hunch_platform platform);

// Building a class. To spare a test after each instruction, a class remembers its first mistake and ignores all that
// follows. hunch_classes_build then returns that error. A method belongs to its class.

enum {
  HUNCH_STATIC = 1 << 0,
  HUNCH_FINAL = 1 << 1,
  HUNCH_PRIVATE = 1 << 2,
  HUNCH_ABSTRACT = 1 << 3,
  HUNCH_NATIVE = 1 << 4,
  HUNCH_VOLATILE = 1 << 5,
  HUNCH_SYNCHRONIZED = 1 << 6,
  HUNCH_INTERFACE = 1 << 7,
  HUNCH_STABLE = 1 << 8,
  HUNCH_PURE = 1 << 9,
  HUNCH_FORCE_INLINE = 1 << 10,
  HUNCH_DONT_INLINE = 1 << 11,
  HUNCH_TAIL_CALLS = 1 << 12,
  HUNCH_PROFILE_EACH_CALL = 1 << 13,
  HUNCH_SPECIALIZE = 1 << 14,
  HUNCH_UNROLL = 1 << 15,
};

typedef enum { HUNCH_CALL_STATIC, HUNCH_CALL_VIRTUAL, HUNCH_CALL_INTERFACE, HUNCH_CALL_EXACT } hunch_call_kind;

/// Each counts from 0 in its method. The first locals are the receiver, if there is one, and the parameters.
typedef int32_t hunch_local;
typedef int32_t hunch_label;

/// A `super` of NULL is java/lang/Object.
hunch_error* hunch_class_new(const char* name, const char* super, unsigned modifiers, hunch_class** builder);
void hunch_class_free(hunch_class* builder);
void hunch_class_implements(hunch_class* builder, const char* interface_name);
void hunch_class_source_file(hunch_class* builder, const char* name);
/// `label` may be NULL, here and in the next. So may `parameter_names`, which otherwise has a name for each.
void hunch_class_field(hunch_class* builder, const char* name, const char* type, unsigned modifiers, const char* label);
hunch_method* hunch_class_method(hunch_class* builder, const char* name, const char* type,
                                 const char* const* parameter_names, unsigned modifiers, const char* label);
hunch_method* hunch_class_constructor(hunch_class* builder, const char* type, const char* const* parameter_names,
                                      unsigned modifiers);

/// A column of 0 is unknown.
void hunch_method_line(hunch_method* method, int number, int column);
hunch_local hunch_method_local(hunch_method* method, const char* name, const char* type);
hunch_local hunch_method_find(hunch_method* method, const char* name);
hunch_label hunch_method_label(hunch_method* method);
void hunch_method_bind(hunch_method* method, hunch_label label);
/// A `caught` class of NULL catches everything.
void hunch_method_handle(hunch_method* method, hunch_label start, hunch_label end, hunch_label handler,
                         const char* caught);

void hunch_emit_load(hunch_method* method, hunch_local local);
void hunch_emit_store(hunch_method* method, hunch_local local);
void hunch_emit_increment(hunch_method* method, hunch_local local, int32_t delta);
void hunch_emit_int(hunch_method* method, int32_t value);
void hunch_emit_long(hunch_method* method, int64_t value);
void hunch_emit_float(hunch_method* method, float value);
void hunch_emit_double(hunch_method* method, double value);
void hunch_emit_string(hunch_method* method, const char* text, size_t length);
/// `elements` are of a primitive type other than "C", or with "Ljava/lang/String;" are `const char*`.
void hunch_emit_array(hunch_method* method, const char* element, const void* elements, size_t count);
void hunch_emit_op(hunch_method* method, const char* mnemonic);
void hunch_emit_type_op(hunch_method* method, const char* mnemonic, const char* type);
void hunch_emit_new_array(hunch_method* method, const char* element);
void hunch_emit_get(hunch_method* method, const char* owner, const char* name, const char* type, bool is_static);
void hunch_emit_put(hunch_method* method, const char* owner, const char* name, const char* type, bool is_static);
void hunch_emit_call(hunch_method* method, hunch_call_kind kind, const char* owner, const char* name, const char* type);
void hunch_emit_return(hunch_method* method);
void hunch_emit_branch(hunch_method* method, const char* mnemonic, hunch_label target);
void hunch_emit_switch(hunch_method* method, const int32_t* keys, const hunch_label* targets, size_t count,
                       hunch_label otherwise);

void hunch_emit_speculate(hunch_method* method, const char* label);
void hunch_emit_promote(hunch_method* method, const char* type, const char* label);
void hunch_emit_promote_class(hunch_method* method, const char* type, const char* label);
void hunch_emit_checked(hunch_method* method, const char* mnemonic, const char* label);
void hunch_emit_checked_branch(hunch_method* method, const char* mnemonic, hunch_label target);
void hunch_emit_new_assumption(hunch_method* method, const char* label);
void hunch_emit_is_valid(hunch_method* method);
void hunch_emit_invalidate(hunch_method* method);
void hunch_emit_specialize(hunch_method* method, hunch_local parameter, const char* label);
void hunch_emit_merge_point(hunch_method* method, const char* label);
void hunch_emit_position(hunch_method* method);
void hunch_emit_require_constant(hunch_method* method, const char* type, const char* label);
void hunch_emit_resume(hunch_method* method);
void hunch_emit_resume_throwing(hunch_method* method);
void hunch_emit_yield(hunch_method* method);
void hunch_emit_suspend(hunch_method* method);

// Engines.

/// All zeros are the defaults, as is NULL in place of the whole.
typedef struct {
  hunch_platform platform;
  const char* const* flags;
  size_t flag_count;
  bool keeps_events;
  int64_t longest_host_wait_ms;
} hunch_engine_options;

hunch_error* hunch_engine_new(const hunch_engine_options* options, hunch_engine** engine);
void hunch_engine_free(hunch_engine* engine);
hunch_error* hunch_engine_define(hunch_engine* engine, const hunch_classes* classes);
hunch_error* hunch_engine_call(hunch_engine* engine, const char* class_name, const char* name,
                               const hunch_value* arguments, size_t count, hunch_value* result);
hunch_error* hunch_engine_construct(hunch_engine* engine, const char* class_name, const hunch_value* arguments,
                                    size_t count, hunch_ref** object);
hunch_error* hunch_engine_new_string(hunch_engine* engine, const char* text, size_t length, hunch_ref** string);
hunch_error* hunch_engine_new_array(hunch_engine* engine, const char* element, int32_t length, hunch_ref** array);
hunch_error* hunch_engine_get_static(hunch_engine* engine, const char* class_name, const char* field,
                                     hunch_value* value);
hunch_error* hunch_engine_set_static(hunch_engine* engine, const char* class_name, const char* field,
                                     const hunch_value* value);
void hunch_engine_interrupt(hunch_engine* engine);
hunch_error* hunch_engine_collect(hunch_engine* engine);
hunch_error* hunch_engine_statistics(hunch_engine* engine, void (*visit)(void* data, const char* path, double value),
                                     void* data);
hunch_error* hunch_engine_take_events(hunch_engine* engine,
                                      void (*visit)(void* data, const char* const* keys, const char* const* values,
                                                    size_t count),
                                      void* data);

/// The objects of the arguments are lent for the call. The engine frees the error, and the object of the result unless
/// that is an argument. Text in the result must outlast the return; the engine copies it at once.
typedef hunch_error* (*hunch_host_function)(void* data, const hunch_value* arguments, size_t count,
                                            hunch_value* result);

/// It really takes `data` and then the arguments, each as int32_t, int64_t, float or double. A boolean is an int32_t.
typedef void (*hunch_leaf)(void);

// With a `class_name` of NULL, these two define the class host/NAME. Unless `release` is NULL, it gets `data` once the
// function is no longer needed, also if binding fails.
hunch_error* hunch_engine_bind(hunch_engine* engine, const char* class_name, const char* name, const char* type,
                               hunch_host_function function, void* data, void (*release)(void* data));
hunch_error* hunch_engine_bind_leaf(hunch_engine* engine, const char* class_name, const char* name, const char* type,
                                    hunch_leaf function, void* data, void (*release)(void* data));

hunch_error* hunch_unit_new(hunch_engine* engine, hunch_unit** unit);
/// `classes` of NULL drops what it has.
hunch_error* hunch_unit_define(hunch_unit* unit, const hunch_classes* classes);
void hunch_unit_free(hunch_unit* unit);

/// With a `type` of NULL, each call takes the overload that suits its arguments.
hunch_error* hunch_function_new(hunch_engine* engine, const char* class_name, const char* name, const char* type,
                                hunch_function** function);
hunch_error* hunch_function_call(const hunch_function* function, const hunch_value* arguments, size_t count,
                                 hunch_value* result);
void hunch_function_free(hunch_function* function);

// What `hunch bench --vm` asks of a language.

typedef struct {
  const char* method;
  const char* setup; ///< Empty for none.
  const char* const* parameter_names;
  const char* const* parameter_values;
  size_t parameter_count;
} hunch_bench_request;

/// Gives NULL unless `hunch bench` has started this process to time a method.
hunch_error* hunch_bench_from_environment(hunch_bench** bench);
const hunch_bench_request* hunch_bench_request_of(const hunch_bench* bench);
/// `call` is given no arguments.
hunch_error* hunch_bench_repeat(const hunch_bench* bench, hunch_host_function call, void* data);
void hunch_bench_free(hunch_bench* bench);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size)

#endif
