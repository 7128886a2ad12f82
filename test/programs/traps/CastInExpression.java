// A cast fails with a long and a double waiting on the operand stack.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: CastInExpression::hot traps for class_check
public class CastInExpression {
    static class Left {
        int value = 3;
    }

    static class Derived extends Left {}

    static final Object[] OBJECTS = {new Left(), new Derived(), "neither", null};

    static double hot(int i) {
        return i * 0.5 + (i * 0x100000001L + ((Left) OBJECTS[i % (1 + i / 1200)]).value);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4800; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
