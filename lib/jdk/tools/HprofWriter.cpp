#include "jdk/tools/HprofWriter.h"

#include "jdk/Jvm.h"
#include "jdk/threads/StoppedThreads.h"
#include "runtime/frames/FrameRoots.h"
#include "runtime/frames/Locals.h"
#include "runtime/threads/MonitorTable.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

namespace hunch::jdk {

namespace {

using Record = HprofFile::Record;

// The tags of the entries of a segment.
constexpr uint8_t kGlobalRoot = 0x01;
constexpr uint8_t kLocalRoot = 0x02;
constexpr uint8_t kFrameRoot = 0x03;
constexpr uint8_t kClassRoot = 0x05;
constexpr uint8_t kMonitorRoot = 0x07;
constexpr uint8_t kThreadRoot = 0x08;
constexpr uint8_t kClass = 0x20;
constexpr uint8_t kInstance = 0x21;
constexpr uint8_t kObjectArray = 0x22;
constexpr uint8_t kPrimitiveArray = 0x23;

constexpr size_t kId = 8;
/// The serial number of a trace with no frames, which stands for where each object was allocated.
constexpr uint32_t kNoTrace = 1;
constexpr uint32_t kNoFrame = UINT32_MAX;

/// The primitive types have the numbers that `newarray` gives them, and BasicType has them in that order.
uint8_t tagOf(BasicType type) { return type == BasicType::Reference ? 2 : static_cast<uint8_t>(type) + 4; }

size_t bytesOf(BasicType type) { return runtime::bytesInHeap(type, {}); }

/// The VM's own fields matter only where they keep objects alive.
bool isDumped(const Field& field) { return field.info || field.type == BasicType::Reference; }

struct RootWriter : heap::RootVisitor {
  explicit RootWriter(std::function<void(const Object*)> write) : write(std::move(write)) {}
  void visit(Root root) override {
    if (*root) write(*root);
  }

  std::function<void(const Object*)> write;
};

class HeapWriter {
public:
  HeapWriter(HprofFile& file, StoppedThreads& world) : file_(file), world_(world), heap_(jvm().engine->heap()) {}

  void write() {
    // A class that is still being defined is in no list yet, so the mirrors are the better guide.
    heap_.forEachObject([&](Object* object) {
      if (const Class* type = classShownBy(object)) declare(*type);
    });
    writeTrace(kNoTrace, 0, {});
    for (uint32_t serial = 1; Thread* thread : world_.threads()) {
      writeTrace(kNoTrace + serial, serial, runtime::captureWholeStack(*thread));
      ++serial;
    }
    for (const Class* type : classes_) writeClass(*type);
    writeRoots();
    heap_.forEachObject([&](Object* object) {
      if (object->isArray())
        writeArray(*object->asArray());
      else if (!classShownBy(object))
        writeInstance(*object);
    });
  }

private:
  struct Description {
    uint32_t serial = 0;
    std::vector<const Field*> instanceFields; ///< Its own, and then those of each superclass.
    size_t instanceBytes = 0;
  };

  /// Null unless the object is the mirror of a class or of an array class.
  static const Class* classShownBy(const Object* object) {
    const Class* type = &classOf(object) == jvm().classClass ? known::mirrorClass.get(object) : nullptr;
    return type && !type->isPrimitive() ? type : nullptr;
  }

  /// Writes the text at its first use, which must come before the heap's entries.
  const void* idOf(std::string_view text) {
    const auto [entry, isNew] = texts_.try_emplace(text);
    if (isNew) {
      file_.startRecord(Record::Text, kId + text.size());
      file_.id(&*entry).text(text);
    }
    return &*entry;
  }

  void declare(const Class& type) {
    classes_.push_back(&type);
    Description& description = descriptions_[&type];
    description.serial = classes_.size();
    for (const Class* holder = &type; holder; holder = holder->super)
      for (const Field& field : holder->fields) {
        if (holder == &type) idOf(field.name);
        if (field.isStatic() || !isDumped(field)) continue;
        description.instanceFields.push_back(&field);
        description.instanceBytes += bytesOf(field.type);
      }
    const void* name = idOf(type.name);
    file_.startRecord(Record::LoadedClass, 8 + (2 * kId));
    file_.u4(description.serial).id(type.mirror()).u4(kNoTrace).id(name);
  }

  void writeTrace(uint32_t serial, uint32_t threadSerial, const std::vector<StackTraceEntry>& trace) {
    constexpr int32_t kNativeLine = -3;
    const uint64_t firstFrame = frames_ + 1;
    for (const StackTraceEntry& entry : trace) {
      const Method& method = *entry.method;
      const void* texts[] = {idOf(method.name), idOf(method.descriptor), idOf(method.revision->file->sourceFile)};
      file_.startRecord(Record::Frame, 8 + (4 * kId));
      file_.number(++frames_, kId).id(texts[0]).id(texts[1]).id(texts[2]).u4(descriptions_[method.holder].serial);
      file_.u4(method.flags.isNative() ? kNativeLine : lineOf(entry));
    }
    file_.startRecord(Record::Trace, 12 + (trace.size() * kId));
    file_.u4(serial).u4(threadSerial).u4(trace.size());
    for (uint64_t frame = firstFrame; frame <= frames_; ++frame) file_.number(frame, kId);
  }

  void writeValue(const Field& field, const Object* holder) {
    file_.number(field.load(holder).bits(), bytesOf(field.type));
  }

  void writeClass(const Class& type) {
    std::vector<const Field*> statics;
    std::vector<const Field*> others;
    size_t bytes = (7 * kId) + 14;
    for (const Field& field : type.fields) {
      if (!isDumped(field)) continue;
      (field.isStatic() ? statics : others).push_back(&field);
      bytes += kId + 1 + (field.isStatic() ? bytesOf(field.type) : 0);
    }
    file_.startEntry(kClass, bytes);
    file_.id(type.mirror()).u4(kNoTrace).id(type.super ? type.super->mirror() : nullptr).id(type.loader->guest());
    file_.id(nullptr).id(known::mirrorDomain.get(type.mirror())).id(nullptr).id(nullptr);
    file_.u4(descriptions_[&type].instanceBytes).u2(0).u2(statics.size());
    for (const Field* field : statics) {
      file_.id(idOf(field->name)).u1(tagOf(field->type));
      writeValue(*field, nullptr);
    }
    file_.u2(others.size());
    for (const Field* field : others) file_.id(idOf(field->name)).u1(tagOf(field->type));
  }

  void writeRoot(uint8_t tag, const Object* object, std::initializer_list<uint32_t> details = {}) {
    file_.startEntry(tag, kId + (4 * details.size()));
    file_.id(object);
    for (const uint32_t detail : details) file_.u4(detail);
  }

  void writeRootsOf(Thread& thread, uint32_t serial) {
    writeRoot(kThreadRoot, thread.guest->object, {serial, kNoTrace + serial});
    llvm::DenseSet<const Object*> inLocals;
    uint32_t depth = 0;
    runtime::walkLocals(thread, [&](const runtime::Locals& frame) {
      const bool isShown = runtime::isShown(*frame.at.method);
      for (const Object* object : frame.objects)
        if (object && inLocals.insert(object).second)
          writeRoot(kFrameRoot, object, {serial, isShown ? depth : kNoFrame});
      depth += isShown;
      return true;
    });
    RootWriter operands([&](const Object* object) {
      if (inLocals.insert(object).second) writeRoot(kFrameRoot, object, {serial, kNoFrame});
    });
    runtime::visitFrameRoots(thread, operands);
    RootWriter locals([&](const Object* object) { writeRoot(kLocalRoot, object, {serial, kNoFrame}); });
    javaThreadOf(thread).locals.visit(locals);
    for (const Object* lock : thread.heldLocks) writeRoot(kMonitorRoot, lock);
  }

  void writeRoots() {
    for (const Class* type : classes_)
      if (!type->isMortal() && !type->isArray()) writeRoot(kClassRoot, type->mirror());
    for (uint32_t serial = 1; Thread* thread : world_.threads()) writeRootsOf(*thread, serial++);
    RootWriter globals([&](const Object* object) { writeRoot(kGlobalRoot, object, {0, 0}); });
    jvm().engine->strongRoots().visit(globals);
    jvm().engine->monitors().visitRoots(globals);
  }

  void writeInstance(const Object& object) {
    const Description& description = descriptions_[&classOf(&object)];
    file_.startEntry(kInstance, 8 + (2 * kId) + description.instanceBytes);
    file_.id(&object).u4(kNoTrace).id(classOf(&object).mirror()).u4(description.instanceBytes);
    for (const Field* field : description.instanceFields) writeValue(*field, &object);
  }

  void writeArray(Array& array) {
    const Class& type = classOf(&array);
    const BasicType element = type.component->basicType;
    const size_t size = bytesOf(element);
    const bool isPrimitive = type.component->isPrimitive();
    const size_t header = 8 + kId + (isPrimitive ? 1 : kId);
    // A record cannot be longer than 4 GiB, so the rest of such an array is left out.
    const auto length = static_cast<int32_t>(std::min<size_t>(array.length(), (UINT32_MAX - 1 - header) / size));
    file_.startEntry(isPrimitive ? kPrimitiveArray : kObjectArray, header + (size * length));
    file_.id(&array).u4(kNoTrace).u4(length);
    isPrimitive ? file_.u1(tagOf(element)) : file_.id(type.mirror());
    for (int32_t i = 0; i < length; ++i)
      file_.number(isPrimitive ? runtime::loadValue(array.data<char>() + (size * i), element).bits()
                               : Value(array.referenceAt(i)).bits(),
                   size);
  }

  HprofFile& file_;
  StoppedThreads& world_;
  const heap::Heap& heap_;
  std::vector<const Class*> classes_;
  llvm::DenseMap<const Class*, Description> descriptions_;
  llvm::StringMap<bool> texts_;
  uint64_t frames_ = 0;
};

} // namespace

void writeHeap(HprofFile& file, StoppedThreads& world) { HeapWriter(file, world).write(); }

} // namespace hunch::jdk
