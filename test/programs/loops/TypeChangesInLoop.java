// A running loop meets a new class after it has been compiled, and is entered again afterwards.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): compilations.osr >= 2
public class TypeChangesInLoop {
    static class First {
        int step() {
            return 1;
        }
    }

    static class Second extends First {
        @Override
        int step() {
            return 1000;
        }
    }

    public static void main(String[] args) {
        First[] steps = {new First(), new Second()};
        long sum = 0;
        for (int i = 0; i < 14_000; i++) sum += steps[i / 8000].step() * (long) i;
        System.out.println(sum);
    }
}
