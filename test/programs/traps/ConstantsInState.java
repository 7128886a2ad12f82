// Constants of every width and sign come back from a frame state, with the floating-point ones bit for bit.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ConstantsInState::hot traps once for unstable_if
public class ConstantsInState {
    static void hot(int i) {
        int least = Integer.MIN_VALUE;
        long wide = 0x80000000L;
        long negative = -1L << 40;
        float zero = -0f;
        double tiny = Double.MIN_VALUE;
        Object none = null;
        Object text = "constant";
        Object type = int[].class;
        if (i < 3000) return;
        Trace.add(least);
        Trace.add(wide);
        Trace.add(negative);
        Trace.add(zero);
        Trace.add(tiny);
        Trace.addClass(none);
        Trace.add(text == "constant" && type == int[].class);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) hot(i);
        Trace.print("constants");
    }
}
