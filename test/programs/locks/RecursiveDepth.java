// A lock that is taken three times over, with a trap at each depth, is released exactly as often.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: RecursiveDepth::hot keeps no allocation
// STATS(tier4): deoptimizations.locks_retaken >= 3
public class RecursiveDepth {
    static boolean hot(int i) {
        Object lock = new Object();
        synchronized (lock) {
            synchronized (lock) {
                synchronized (lock) {
                    if (i == 3000) Trace.add(Thread.holdsLock(lock));
                }
                if (i >= 3000) Trace.add(Thread.holdsLock(lock));
            }
            if (i >= 3000) Trace.add(Thread.holdsLock(lock));
        }
        return i >= 3000 && Thread.holdsLock(lock);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
