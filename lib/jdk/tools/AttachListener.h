#pragma once

#include "jdk/Guest.h"

// The socket /tmp/.java_pidPID, at which tools such as `jcmd` and `jstack` ask a VM for something. A tool has it opened
// by creating a file .attach_pidPID and sending SIGQUIT. Only processes of the same user are answered.
namespace hunch::jdk {

/// At the start: removes the socket of an earlier process with this id, and listens at once if no signal could ask.
void prepareForAttaching(Thread& thread);

/// At SIGQUIT. Returns false if no tool has sent it.
bool startListenerIfAsked(Thread& thread);

} // namespace hunch::jdk
