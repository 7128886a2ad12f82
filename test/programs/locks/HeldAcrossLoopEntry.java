// A loop is entered by on-stack replacement under a method's lock and two blocks' locks.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): compilations.osr >= 1
public class HeldAcrossLoopEntry {
    static final Object OUTER = new Object();

    synchronized long hot(int count) {
        long sum = 0;
        Object inner = new Object();
        synchronized (OUTER) {
            synchronized (inner) {
                for (int i = 0; i < count; i++) sum += i == 9000 && Thread.holdsLock(inner) ? 1 << 20 : i;
            }
            Trace.add(Thread.holdsLock(inner));
            Trace.add(Thread.holdsLock(OUTER));
        }
        return sum;
    }

    public static void main(String[] args) {
        HeldAcrossLoopEntry self = new HeldAcrossLoopEntry();
        Trace.add(self.hot(12_000));
        Trace.print("sum");
        System.out.println(Thread.holdsLock(self) + " " + Thread.holdsLock(OUTER));
    }
}
