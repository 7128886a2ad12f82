// A loop inside a catch block is entered with the exception in a local.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): compilations.osr >= 1
public class EntryInHandler {
    public static void main(String[] args) {
        long sum = 1;
        try {
            sum /= args.length;
        } catch (ArithmeticException e) {
            for (int i = 0; i < 9000; i++) sum = sum * 3 + (i == 8000 ? e.getMessage().length() : i);
        } finally {
            Trace.add(sum);
        }
        Trace.print("handler");
    }
}
