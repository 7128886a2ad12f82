// A trap in an inlined synchronized method leaves the interpreter to release its receiver.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SynchronizedCallee::hot inlines SynchronizedCallee::add
// EXPECT: SynchronizedCallee::hot traps once for unstable_if
public class SynchronizedCallee {
    static final SynchronizedCallee SHARED = new SynchronizedCallee();
    int total;

    synchronized int add(int amount) {
        if (amount >= 3000) Trace.add(Thread.holdsLock(this));
        return total += amount;
    }

    static int hot(int i) {
        return SHARED.add(i) + (Thread.holdsLock(SHARED) ? 1 : 0);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
