// break, continue and return each release the locks that they leave.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: LeavingEarly::hot reaches tier 4
public class LeavingEarly {
    static final Object A = new Object(), B = new Object();

    static int hot(int i) {
        int k = 0;
        for (; k < 3; k++) {
            synchronized (A) {
                synchronized (B) {
                    if ((i + k) % 5 == 0) continue;
                    if (i > 1500 && i % 7 == k) break;
                }
                if (i > 2500 && i % 11 == k) return -k;
            }
        }
        return k;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) {
            Trace.add(hot(i));
            Trace.add(Thread.holdsLock(A) || Thread.holdsLock(B));
        }
        Trace.print("left");
    }
}
