#pragma once

#include "jdk/versions/Library.h"

namespace hunch::jdk {

class Library17 : public Library {
public:
  using Library::Library;

  void addFields(FieldTable& fields) const override;
  void addNatives(Natives& natives) const override;
  void addIntrinsics(codegen::Intrinsics& intrinsics) const override;
  Object* platformPartOf(Object* guest) const override { return guest; }
  Object* newThreadGroup(Thread& thread, const Handle& parent, const Handle& name) const override;
  void addToGroup(Thread& thread, const Handle& group, const Handle& guest) const override;
  int64_t findNative(Thread& thread, const Method& method, const Handle& symbol) const override;
  Object* newDirectBuffer(Thread& thread, void* address, int64_t capacity) const override;
  Object* linkCallSite(Thread& thread, const Bootstrap& bootstrap, const Handle& appendix) const override;
  Object* linkDynamicConstant(Thread& thread, const Bootstrap& bootstrap) const override;

protected:
  // What lasts into later releases.
  static void addFieldsOfSecurity(FieldTable& fields);
  static void addFieldsOfStackFrames(FieldTable& fields);
  static void addPlatformPart(FieldTable& fields, std::string_view className);
};

/// It has virtual threads, scoped values and foreign calls, and reflection runs on method handles.
class Library21 : public Library17 {
public:
  using Library17::Library17;

  void addFields(FieldTable& fields) const override;
  void addNatives(Natives& natives) const override;
  void addIntrinsics(codegen::Intrinsics& intrinsics) const override;
  void prepareClass(Class& type) const override;
  Object* platformPartOf(Object* guest) const override;
  runtime::LinkageStyle linkageStyle() const override { return {.describesField = true}; }
  void addToGroup(Thread&, const Handle&, const Handle&) const override {}
  void noteEmergency(Thread& thread) const override;
  Object* newDirectBuffer(Thread& thread, void* address, int64_t capacity) const override;
  Object* linkCallSite(Thread& thread, const Bootstrap& bootstrap, const Handle& appendix) const override;
  Object* linkDynamicConstant(Thread& thread, const Bootstrap& bootstrap) const override;

protected:
  // What lasts into 25.
  static void addFieldsOfThreads(FieldTable& fields);
  static void addLastingIntrinsics(codegen::Intrinsics& intrinsics);
};

/// Its monitors do not pin virtual threads, and it has no security manager.
class Library25 : public Library21 {
public:
  using Library21::Library21;

  void addFields(FieldTable& fields) const override;
  void addNatives(Natives& natives) const override;
  void addIntrinsics(codegen::Intrinsics& intrinsics) const override;
  void prepareClass(Class& type) const override;
  void prepareMirror(Object* mirror, const Class& type) const override;
  std::string explainSealing(const Class& sealed, const Class& type) const override;
  runtime::LinkageStyle linkageStyle() const override { return {.describesField = true, .explainsSelection = true}; }
  Object* newThreadGroup(Thread& thread, const Handle& parent, const Handle& name) const override;
  int64_t findNative(Thread& thread, const Method& method, const Handle& symbol) const override;
};

// The natives of StackWalker, whose protocol each release has changed.
void addStackWalker17(Natives& natives);
void addStackWalker21(Natives& natives);
void addStackWalker25(Natives& natives);
void addFieldsOfStackWalker25(FieldTable& fields);

} // namespace hunch::jdk
