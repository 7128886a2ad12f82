// An object that only a handler reads has the fields that were stored before the throw.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SeenByHandler::hot keeps no allocation
// EXPECT: SeenByHandler::hot traps for div0_check
public class SeenByHandler {
    int stage;

    static int hot(int i) {
        SeenByHandler progress = new SeenByHandler();
        try {
            progress.stage = 1;
            int a = 100 / (1 - i / 2000 * (i % 5));
            progress.stage = 2;
            return a / (1 - i / 3000 * (i % 3));
        } catch (ArithmeticException e) {
            return -progress.stage;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3600; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
