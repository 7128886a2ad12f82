// An exception that a handler throws goes to the handlers around it, never back to its own.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ThrowFromHandler::hot reaches tier 4
public class ThrowFromHandler {
    static int hot(int i) {
        int path = 0;
        try {
            try {
                path = 10 / (i % 4);
            } catch (ArithmeticException e) {
                path = Trace.note(20) / (i < 3000 ? 1 : i % 8);
            } finally {
                path += 100;
            }
        } catch (ArithmeticException e) {
            path += 1000;
        }
        return path;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
