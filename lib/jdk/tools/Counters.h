#pragma once

#include "jdk/Guest.h"

// The file /tmp/hsperfdata_USER/PID, through which `jps` and `jcmd` find a VM. Hunch's says what is running, and has no
// counter that changes.
namespace hunch::jdk {

/// Also removes the files of this user's VMs that have died. It does nothing if the folder is not safe to use.
void publishCounters();

/// A direct buffer on the file of that process, or of this one for 0.
Object* mapCounters(Thread& thread, int32_t process);

} // namespace hunch::jdk
