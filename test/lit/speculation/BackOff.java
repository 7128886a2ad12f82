// At tier 4, a thread pauses before it queues for a lock of java.util.concurrent, and then does queue.
//
// RUN: %build
// RUN: %observe BackOff | FileCheck %s
// CHECK: call_leaf acquire
// CHECK: warm: false
// CHECK: changed: true
// CHECK: settled: false true
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

public class BackOff {
    static final Semaphore PERMITS = new Semaphore(0);

    static boolean hotAttempt(int released) {
        PERMITS.release(released);
        try {
            return PERMITS.tryAcquire(1, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) {
        Phases.change(() -> hotAttempt(0), () -> hotAttempt(1));
    }
}
