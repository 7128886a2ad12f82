// An override two levels down breaks the assumption, though the class between has none.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): deoptimizations.invalidations >= 1
public class GrandchildOverride {
    abstract static class Top {
        int value() {
            return 1;
        }
    }

    static class Middle extends Top {}

    static class Bottom extends Middle {
        @Override
        int value() {
            return super.value() + 50;
        }

        static Middle make() {
            return new Bottom();
        }
    }

    static int hot(Middle middle, Top top) {
        return middle.value() * 1000 + top.value();
    }

    public static void main(String[] args) {
        Middle plain = new Middle(), current = plain;
        for (int i = 0; i < 3400; i++) {
            if (i == 3000) current = Bottom.make();
            Trace.add(i % 2 == 0 ? hot(current, plain) : hot(plain, current));
        }
        Trace.print("values");
    }
}
