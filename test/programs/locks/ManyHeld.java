// Hundreds of locks are held at once, on objects that move and are hashed meanwhile.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ManyHeld::hot reaches tier 4
public class ManyHeld {
    static int hot(int depth) {
        Object lock = new int[] {depth};
        synchronized (lock) {
            if (depth == 0) {
                System.gc();
                return 0;
            }
            int hash = depth % 3 == 0 ? lock.hashCode() : 0;
            int below = hot(depth - 1);
            return below + (Thread.holdsLock(lock) && (hash == 0 || hash == lock.hashCode()) ? 1 : 0);
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 6; i++) Trace.add(hot(300 + i));
        Trace.print("held");
    }
}
