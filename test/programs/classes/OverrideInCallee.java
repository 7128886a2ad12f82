// A callee loads an overriding class, and its compiled caller calls the override next.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: OverrideInCallee::hot bets on no_override
// STATS(tier4): deoptimizations.invalidations >= 1
// OPTIONS(tier4): -XX:-FoldUnchangedFields -XX:CompileCommand=dontinline,OverrideInCallee::maybeReplace
public class OverrideInCallee {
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

    static long maybeReplace(int i) {
        if (i == 3000) current = Late.make();
        return i;
    }

    static long hot(int i) {
        return current.value() + maybeReplace(i) + current.value() * 7L;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
