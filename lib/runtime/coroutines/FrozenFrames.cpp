#include "runtime/coroutines/FrozenFrames.h"

#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/code/CodeCache.h"
#include "runtime/coroutines/Keepers.h"
#include "runtime/frames/FrameSlots.h"

#include <algorithm>
#include <cstring>

namespace hunch::runtime {

namespace {

/// It takes the place of the two words below a frame: its callee's saved rbp, and the return address.
struct Header {
  uint32_t words; ///< With the header's own.
  uint32_t references : 31;
  bool mustDeoptimize : 1; ///< Its return had been redirected.
  const StackMap* site;    ///< Null for an interpreter frame.

  uintptr_t* sp() { return reinterpret_cast<uintptr_t*>(this + 1); }
  uintptr_t* fp() { return reinterpret_cast<uintptr_t*>(this) + words; }
};

constexpr size_t kHeaderWords = sizeof(Header) / sizeof(uintptr_t);
static_assert(kHeaderWords == 2);

/// An array longer than this is replaced when most of it is free.
constexpr size_t kLongestIdleArray = 1024;
/// Up to this length an array has no room to spare, since there may be a million of them.
constexpr size_t kLongestTightArray = 256;

Header& headerAt(const Coroutine& coroutine, int32_t index) {
  return *reinterpret_cast<Header*>(&coroutine.words()->at<uintptr_t>(index));
}

void forEachRoot(Header& frame, auto visit) {
  if (frame.site) return forEachCompiledRoot(*frame.site, frame.fp(), frame.sp(), visit);
  InterpretedRoots().forEach(InterpreterFrame::at(frame.fp()), visit);
}

size_t wordsOf(const FrameWalker& frame) { return kHeaderWords + (frame.fp() - frame.sp()); }

/// Calls `visit` with an object for each owner that the frame's version needs, and that could be unloaded.
void forEachTie(const InterpreterFrame& frame, auto visit) {
  forEachOwner(*frame.version, [&](const MetadataOwner& owner) {
    if (!owner.isPermanent()) visit(owner.tiedObject());
  });
}

/// Steps through the slots of the array of references.
class ReferenceCursor {
public:
  ReferenceCursor(const Thread& thread, const Coroutine& coroutine)
      : format_(thread.references), first_(coroutine.references()->slotOf(coroutine.freeReferences())),
        next_(first_.address()) {}

  void put(Object* object) { format_.storeWithoutBarrier(advance(), object); }

  Object* take() {
    const heap::HeapSlot slot = advance();
    Object* object = format_.load(slot);
    format_.storeWithoutBarrier(slot, nullptr);
    return object;
  }

  uint32_t count() const { return (next_ - first_.address()) >> (format_.isCompressed ? 2 : 3); }

  void markCards(heap::Heap& heap) const {
    if (count() != 0) heap.markCards(first_, next_ - first_.address());
  }

private:
  heap::HeapSlot advance() { return heap::HeapSlot(std::exchange(next_, next_ + format_.slotBytes())); }

  const heap::ReferenceFormat format_;
  const heap::HeapSlot first_;
  char* next_;
};

/// The length that an array must get to take `more` elements, or nothing if it will do.
std::optional<size_t> newLengthFor(const Array* array, size_t free, size_t more) {
  if (!array) return more;
  const size_t length = array->length();
  const size_t needed = length - free + more;
  if (needed <= length && (length <= kLongestIdleArray || needed >= length / 4)) return std::nullopt;
  if (needed <= kLongestTightArray) return needed;
  return std::max(needed, std::min<size_t>(needed + (needed / 2), INT32_MAX));
}

/// Makes an array that ends in the elements that `old` has in use. Null with an exception pending.
Array* resize(Thread& thread, BasicType type, Array* old, int32_t free, size_t length) {
  if (length > INT32_MAX) {
    throwOutOfMemory(thread, "The coroutine has too many frames");
    return nullptr;
  }
  const Handle source(thread, old);
  Array* array = newArray(thread, thread.engine().arrayClass(type), static_cast<int32_t>(length));
  if (const int32_t used = source ? source.array()->length() - free : 0; array && used != 0)
    copyArray(thread, source, free, array, array->length() - used, used);
  return array;
}

int32_t lengthOf(const Array* array) { return array ? array->length() : 0; }

} // namespace

bool measureFrame(const FrameWalker& frame, FrozenSize& size) {
  size.words += wordsOf(frame);
  if (const CompiledCode* code = frame.code()) {
    const StackMap& site = code->stackMapAt(frame.returnAddress());
    size.references += site.references.size() + 1;
    return std::ranges::none_of(code->states[site.state].objects, &ObjectRecipe::elidedLocks);
  }
  InterpretedRoots().forEach(frame.interpreted(), [&](Root) { ++size.references; });
  forEachTie(frame.interpreted(), [&](Object*) { ++size.references; });
  return true;
}

bool reserveFrames(Thread& thread, Object* coroutine, FrozenSize size) {
  if (size.words == 0) return true; // It yields in a tail call, with no frame left.
  const Coroutine before(thread, coroutine);
  const std::optional<size_t> words = newLengthFor(before.words(), before.freeWords(), size.words);
  const std::optional<size_t> references = newLengthFor(before.references(), before.freeReferences(), size.references);
  if (!words && !references) [[likely]]
    return true;

  const Handle kept(thread, coroutine);
  const auto now = [&] { return Coroutine(thread, kept); };
  if (words) {
    Array* array = resize(thread, BasicType::Long, now().words(), now().freeWords(), *words);
    if (!array) return false;
    now().freeWords() += array->length() - lengthOf(now().words());
    now().setWords(array);
  }
  if (references) {
    Array* array = resize(thread, BasicType::Reference, now().references(), now().freeReferences(), *references);
    if (!array) return false;
    now().freeReferences() += array->length() - lengthOf(now().references());
    now().setReferences(array);
  }
  return true;
}

void freezeFrames(Thread& thread, const Coroutine& coroutine, FrameWalker& frames, FrozenSize size) {
  if (size.words == 0) return;
  int32_t index = coroutine.freeWords() -= static_cast<int32_t>(size.words);
  coroutine.freeReferences() -= static_cast<int32_t>(size.references);
  ReferenceCursor references(thread, coroutine);
  // With its base null, a pointer into an object is left as an offset.
  const auto moveOut = [&](Root root) { references.put(std::exchange(*root, nullptr)); };

  for (; frames.boundary() == FrameWalker::Boundary::None; frames.next()) {
    // The interpreter goes back into baseline code at the next loop head, so that code need not be kept.
    if (frames.machineCode() && !frames.code()) frames.handToInterpreter();

    const uint32_t referencesBefore = references.count();
    Header& header = headerAt(coroutine, index);
    header = {.words = static_cast<uint32_t>(wordsOf(frames))};
    std::copy(frames.sp(), frames.fp(), header.sp());
    if (CompiledCode* code = frames.code()) {
      header.site = &code->stackMapAt(frames.returnAddress());
      header.mustDeoptimize = frames.sp()[-1] != frames.returnAddress() && takeRedirectedReturn(thread, frames.fp());
      forEachCompiledRoot(*header.site, header.fp(), header.sp(), moveOut);
      references.put(keeperOf(thread, *code, *header.site));
    } else {
      InterpreterFrame& frame = InterpreterFrame::at(header.fp());
      InterpretedRoots().forEach(frame, moveOut);
      forEachTie(frame, [&](Object* tie) { references.put(tie); });
      frame.sp = reinterpret_cast<Value*>(reinterpret_cast<Value*>(frames.fp()) - frame.sp); // Now a distance.
    }
    header.references = references.count() - referencesBefore;
    coroutine.largestFrame() = std::max(coroutine.largestFrame(), static_cast<int32_t>(header.words));
    index += static_cast<int32_t>(header.words);
  }
  references.markCards(thread.engine().heap());
}

std::span<const uintptr_t> thawFrame(Thread& thread, const Coroutine& coroutine, uintptr_t* fp) {
  CodeCache& cache = thread.engine().codeCache();
  Header& header = headerAt(coroutine, coroutine.freeWords());
  ReferenceCursor references(thread, coroutine);
  forEachRoot(header, [&](Root root) { *root = references.take(); });

  auto waitsAt = reinterpret_cast<uintptr_t>(cache.stubs().interpreterReturn);
  if (const StackMap* site = header.site) {
    waitsAt = site->returnAddress;
    // An invalidation redirects only the frames that are on a stack.
    if (header.mustDeoptimize || cache.find(waitsAt)->status == CompiledCode::Status::Invalidated) [[unlikely]] {
      rememberReturn(thread, fp, waitsAt);
      waitsAt = reinterpret_cast<uintptr_t>(cache.stubs().deoptimizeOnReturn);
    }
  } else {
    InterpreterFrame& frame = InterpreterFrame::at(header.fp());
    frame.sp = reinterpret_cast<Value*>(fp) - reinterpret_cast<ptrdiff_t>(frame.sp);
  }
  while (references.count() < header.references) references.take();

  coroutine.freeReferences() += static_cast<int32_t>(header.references);
  coroutine.freeWords() += static_cast<int32_t>(header.words);
  const std::span image(header.sp() - kHeaderWords, header.words);
  std::memcpy(&image[1], &waitsAt, sizeof waitsAt);
  return image;
}

void freezeLocks(Thread& thread, const Coroutine& continuation, size_t count) {
  continuation.freeReferences() -= static_cast<int32_t>(count);
  continuation.setFrozenLocks(static_cast<int32_t>(count));
  ReferenceCursor references(thread, continuation);
  for (Object* lock : thread.heldLocks.removeInnermost(count)) references.put(lock);
  references.markCards(thread.engine().heap());
}

void thawLocks(Thread& thread, const Coroutine& continuation) {
  const int32_t count = continuation.frozenLocks();
  if (count == 0) return;
  ReferenceCursor references(thread, continuation);
  for (int32_t i = 0; i < count; ++i) thread.heldLocks.push(references.take());
  continuation.freeReferences() += count;
  continuation.setFrozenLocks(0);
}

std::vector<Object*> frozenLocksOf(const Coroutine& continuation) {
  std::vector<Object*> locks(continuation.frozenLocks());
  for (int32_t index = continuation.freeReferences(); Object*& lock : locks)
    lock = continuation.references()->referenceAt(index++);
  return locks;
}

bool walkFrozenFrames(Thread& thread, const Coroutine& coroutine, FrozenReferences references,
                      llvm::function_ref<bool(const FrameView&)> visit) {
  std::vector<uintptr_t> copy;
  int32_t firstReference = coroutine.freeReferences() + coroutine.frozenLocks();
  for (int32_t index = coroutine.freeWords(); index < lengthOf(coroutine.words());) {
    Header* header = &headerAt(coroutine, index);
    if (references == FrozenReferences::Restored) {
      copy.assign(header->sp() - kHeaderWords, header->fp());
      header = reinterpret_cast<Header*>(copy.data());
      int32_t next = firstReference;
      forEachRoot(*header, [&](Root root) { *root = coroutine.references()->referenceAt(next++); });
    }
    index += static_cast<int32_t>(header->words);
    firstReference += static_cast<int32_t>(header->references);
    const CompiledCode* code = header->site ? thread.engine().codeCache().find(header->site->returnAddress) : nullptr;
    if (!visit({code, header->site, header->fp(), header->sp(), code ? code->tier : uint8_t{0}})) return false;
  }
  return true;
}

} // namespace hunch::runtime
