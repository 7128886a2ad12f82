#pragma once

#include "jdk/Guest.h"
#include "jdk/boot/Options.h"

#include <jni.h>

#include <memory>
#include <mutex>

namespace hunch::jdk {

struct Environment;

/// A class whose bytes agents may change.
struct ClassToTransform {
  ClassLoader& loader;
  std::string_view name;          ///< Empty if the loader has given none.
  const Handle* domain = nullptr; ///< Its protection domain.
  const Class* redefined = nullptr;
  /// Only the agents that can retransform see it then.
  bool isRetransformed = false;
};

struct Transformation {
  std::vector<uint8_t> bytes;
  /// For ClassData::untransformed: the bytes as they were before an agent that can retransform changed them.
  std::vector<uint8_t> untransformed;
  bool isChanged = false;
};

/// The native libraries that use JVMTI, such as the JDK's own for java.lang.instrument. docs/tools.md says which part
/// of that interface there is. Thread-safe.
class Agents {
public:
  enum class Phase : uint8_t { OnLoad, Live, Dead };

  Agents();
  ~Agents();

  /// Before the class library starts.
  Expected<void> loadAtStart(const AgentOption& agent);
  /// Returns what its Agent_OnAttach has.
  Expected<int> attach(Thread& thread, const AgentOption& agent);

  void announceStart(Thread& thread);
  void announceEnd(Thread& thread);
  Phase phase() const { return phase_; }

  /// Whether JavaVM::GetEnv is being asked for JVMTI.
  static bool isInterfaceVersion(jint version) { return (version & 0x70000000) == 0x30000000; }
  jint createEnvironment(void** result, jint version);
  /// Oldest first. None is ever freed, since a callback may be running in it.
  std::vector<Environment*> environments() const;

  /// Whether it is worth calling `transform`.
  bool transformsClasses() const { return isHooked && phase_ == Phase::Live; }
  std::atomic<bool> isHooked = false;
  /// Leaves no exception pending.
  Transformation transform(Thread& thread, const ClassToTransform& subject, std::vector<uint8_t> bytes) const;

  /// An agent's library may have native methods of any class.
  void* findSymbol(const std::string& name) const;
  /// The name of a native method as it was before agents wrapped it.
  std::string_view removePrefixes(std::string_view name) const;

private:
  /// Opens the library, and finds its entry point.
  Expected<void*> findEntry(const AgentOption& agent, const char* name);

  std::atomic<Phase> phase_ = Phase::OnLoad;
  mutable std::mutex mutex_;
  std::vector<void*> libraries_;
  std::vector<std::unique_ptr<Environment>> environments_;
};

/// Code that an agent has added to a class of a named module may call the agent, which is in an unnamed one.
void letModuleReadAgents(Thread& thread, const Class& transformed);

} // namespace hunch::jdk
