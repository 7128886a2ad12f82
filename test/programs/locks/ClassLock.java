// A static synchronized method locks its class, and an exception releases it.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ClassLock::hot reaches tier 4
public class ClassLock {
    static synchronized int hot(int i) {
        Trace.add(Thread.holdsLock(ClassLock.class));
        return 100 / (i < 2000 ? 1 : i % 4);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) {
            try {
                Trace.add(hot(i));
            } catch (ArithmeticException e) {
                Trace.add(Thread.holdsLock(ClassLock.class));
            }
        }
        Trace.print("locked");
        System.out.println(Thread.holdsLock(ClassLock.class));
    }
}
