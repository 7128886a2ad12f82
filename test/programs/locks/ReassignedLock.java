// The object that was locked is released, though its variable has since changed or is null.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ReassignedLock::hot traps for null_check
public class ReassignedLock {
    static final Object[] LOCKS = {new Object(), new Object(), null};

    static int hot(int i) {
        Object lock = LOCKS[i % (2 + i / 3000)];
        synchronized (lock) {
            lock = LOCKS[i + 1 & 1];
            Trace.add(Thread.holdsLock(lock));
        }
        return Thread.holdsLock(LOCKS[0]) || Thread.holdsLock(LOCKS[1]) ? -1 : 1;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3600; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
