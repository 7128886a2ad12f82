// Switches with keys at the limits of int, with one case, and with holes, for keys on both sides of each.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SwitchExtremes::hot reaches tier 4
public class SwitchExtremes {
    static final int[] CENTRES = {Integer.MIN_VALUE, 0, Integer.MAX_VALUE, 1000};

    static int hot(int i) {
        int key = CENTRES[i % 4] + i / 4 % 9 - 4;
        int high = switch (key) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
        int low = switch (key) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MIN_VALUE + 1 -> 2;
            case Integer.MIN_VALUE + 3 -> 3;
            default -> 0;
        };
        int sparse = switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -1 -> 2;
            case 1000 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 0;
        };
        return high + low * 4 + sparse * 16 + switch (key) {
            case 0 -> 128;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
