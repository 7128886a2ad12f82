// The first matching handler wins, as more classes of exception appear.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: HandlerOrder::hot traps for unhandled
// OPTIONS(tier4): -XX:CompileCommand=dontinline,HandlerOrder::raise
public class HandlerOrder {
    static final RuntimeException[] KINDS = {null, new ArrayIndexOutOfBoundsException(),
            new IndexOutOfBoundsException(), new ArithmeticException(), new IllegalStateException()};

    static void raise(RuntimeException e) {
        if (e != null) throw e;
    }

    static int hot(int i) {
        try {
            try {
                raise(KINDS[i % (1 + i / 1500 * (i / 1000))]);
                return 0;
            } catch (ArrayIndexOutOfBoundsException e) {
                return 1;
            } catch (ArithmeticException | ClassCastException e) {
                return 2;
            }
        } catch (IndexOutOfBoundsException e) {
            return 3;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4400; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
