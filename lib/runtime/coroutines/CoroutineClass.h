#pragma once

namespace hunch::runtime {

class Class;

/// Gives a new class named hunch.Coroutine, of any loader, the VM's own methods for switching. It leaves alone one that
/// lacks a member which those need.
void noteCoroutineClass(Class& type);

} // namespace hunch::runtime
