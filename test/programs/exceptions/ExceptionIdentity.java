// An exception that is caught, kept and thrown again stays the same object, with its cause.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ExceptionIdentity::hot reaches tier 4
public class ExceptionIdentity {
    static Throwable kept;

    static void inner(int i) {
        try {
            if (i % 16 == 0) throw new IllegalArgumentException();
        } catch (IllegalArgumentException e) {
            kept = e;
            if (i >= 2000) throw new IllegalStateException(e);
            throw e;
        }
    }

    static int hot(int i) {
        try {
            inner(i);
            return 0;
        } catch (RuntimeException e) {
            return (e == kept ? 1 : 0) + (e.getCause() == kept ? 2 : 0);
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
