// A call goes from one receiver class to two and then to many.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ReceiverGrowth::hot bets on monomorphic_call
// EXPECT: ReceiverGrowth::hot traps once for bimorphic
public class ReceiverGrowth {
    interface Step {
        int apply(int x);
    }

    static class Add implements Step {
        public int apply(int x) {
            return x + 1;
        }
    }

    static class Twice implements Step {
        public int apply(int x) {
            return x * 2;
        }
    }

    static class Negate implements Step {
        public int apply(int x) {
            return -x;
        }
    }

    static class Square implements Step {
        public int apply(int x) {
            return x * x;
        }
    }

    static final Step[] STEPS = {new Add(), new Twice(), new Negate(), new Square()};

    static int hot(int i) {
        return STEPS[i % (1 + i / 1200)].apply(Trace.note(i));
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4800; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
