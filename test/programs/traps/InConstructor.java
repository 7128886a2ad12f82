// A trap in an inlined constructor chain finds the object half built, and the caller's copy of it uninitialized.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: InConstructor::hot inlines InConstructor$Base::<init>
// EXPECT: InConstructor::hot traps once for unstable_if
public class InConstructor {
    static class Base {
        final int first;
        int second;

        Base(int i) {
            first = i;
            if (i >= 3000) Trace.add(describe());
            second = i + 1;
        }

        int describe() {
            return first + second;
        }
    }

    static class Derived extends Base {
        final long third;

        Derived(int i) {
            super(i);
            third = i * 5L;
        }

        @Override
        int describe() {
            return super.describe() + (int) third;
        }
    }

    static int hot(int i) {
        return new Derived(i).describe();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
