// An assumption breaks under fifty waiting frames of one method, with an exception passing through some.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): deoptimizations.by_reason.invalidated >= 10
public class OverrideUnderRecursion {
    static class Base {
        int value() {
            return 1;
        }
    }

    static class Late extends Base {
        @Override
        int value() {
            return 100;
        }

        static Base make() {
            return new Late();
        }
    }

    static Base current = new Base();
    static int round;

    static void bottom() {
        if (round != 60) return;
        current = Late.make();
        throw new IllegalStateException();
    }

    static int hot(int depth) {
        if (depth == 0) {
            bottom();
            return 0;
        }
        int below;
        try {
            below = hot(depth - 1);
        } catch (IllegalStateException e) {
            if (depth < 20) throw e;
            below = -1;
        }
        return below * 3 + current.value();
    }

    public static void main(String[] args) {
        for (round = 0; round < 70; round++) Trace.add(hot(50));
        Trace.print("frames");
    }
}
