#pragma once

namespace hunch::runtime {

class Class;
class Method;
struct CoroutineLayout;
struct CoroutineStubs;

/// Gives a new class named hunch.Coroutine, of any loader, the VM's own methods for switching. It leaves alone one that
/// lacks a member which those need.
void noteCoroutineClass(Class& type);

/// Gives the class a layout with the fields that every coroutine has. Null if it lacks one of them.
CoroutineLayout* adoptCoroutineFields(Class& type);

/// Has every call of the method go to the stub, with no frame of its own.
void bindToStub(Method& method, const void* CoroutineStubs::* stub);

} // namespace hunch::runtime
