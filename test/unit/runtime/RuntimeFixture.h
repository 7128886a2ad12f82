#pragma once

#include "bare/BarePlatform.h"
#include "runtime/Engine.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <thread>

namespace hunch::runtime {

/// An engine on the bare platform, with the test's own thread attached and Running.
class RuntimeTest : public testing::Test {
protected:
  RuntimeTest() {
    flags.mode = ExecutionMode::Interpret;
    flags.MaxHeapSize = 64 * kMiB;
  }

  /// A test may change these before it boots.
  Flags flags;

  void boot(std::string_view text = ".class Empty") {
    Expected<bytecode::Assembly> assembled = bytecode::assemble(text, "test.hasm");
    HUNCH_CHECK(assembled, assembled.error().message);
    program_ = *std::move(assembled);
    engine_ = *Engine::create(flags);
    tiers_.emplace(*engine_);
    engine_->setPlatform(platform_.emplace(*engine_, *tiers_, library_, program_));
    thread_ = &engine_->threads().attach();
    platform_->boot(*thread_);
  }

  void TearDown() override {
    if (!thread_) return;
    engine_->threads().detach(*thread_);
    tiers_->stopCompiling();
    engine_->threads().joinAll();
    tiers_.reset();
    engine_.reset();
  }

  Engine& engine() { return *engine_; }
  Thread& thread() { return *thread_; }
  ClassLoader& loader() { return platform_->programLoader(); }

  Class& load(std::string_view name) {
    Class* type = loadClass(thread(), loader(), name);
    HUNCH_CHECK(type, takeError());
    return *type;
  }

  Class* define(ClassLoader& in, std::string_view name, const DefineOptions& options = {}) {
    return defineClass(thread(), in, std::ranges::find(program_.classes, name, &bytecode::AssembledClass::name)->bytes,
                       options);
  }

  /// The pending exception as "Name: message", without the package; empty if there is none.
  std::string takeError() {
    const Object* exception = thread().takeException();
    if (!exception) return {};
    const std::string_view name = classOf(exception).name;
    return std::string(name.substr(name.rfind('/') + 1)) + ": " +
           platform_->textOf(exception->loadReference(platform_->throwableLayout().message));
  }

  Object* newObject() { return newInstance(thread(), engine().objectClass()); }

  void start(int count, const std::function<void(Thread&)>& body) {
    for (int i = 0; i < count; ++i) {
      ++unfinished_;
      ASSERT_TRUE(engine().threads().start(0, [this, body](Thread& thread) {
        body(thread);
        --unfinished_;
      }));
    }
  }
  bool allFinished() const { return unfinished_ == 0; }

  void waitUntil(const std::function<bool()>& condition) {
    const StoppedScope stopped(thread());
    while (!condition()) std::this_thread::yield();
  }
  void join() {
    waitUntil([&] { return allFinished(); });
  }

private:
  bare::Library library_;
  bytecode::Assembly program_;
  std::unique_ptr<Engine> engine_;
  std::optional<tiering::Tiers> tiers_;
  std::optional<bare::BarePlatform> platform_;
  Thread* thread_ = nullptr;
  std::atomic<int> unfinished_ = 0;
};

} // namespace hunch::runtime
