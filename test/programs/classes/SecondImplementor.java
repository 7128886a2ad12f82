// An interface with one implementing class gains another, which inherits a default method.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SecondImplementor::hot bets on only_target
// STATS(tier4): deoptimizations.invalidations >= 1
// OPTIONS(tier4): -XX:-FoldUnchangedFields
public class SecondImplementor {
    interface Sized {
        default int size() {
            return -1;
        }
    }

    static class Only implements Sized {
        public int size() {
            return 4;
        }
    }

    static class Other implements Sized {
        static Sized make() {
            return new Other();
        }
    }

    static Sized current = new Only();

    static int hot(int i) {
        return current.size() * i;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) {
            if (i == 3000) current = Other.make();
            Trace.add(hot(i));
        }
        Trace.print("sizes");
    }
}
