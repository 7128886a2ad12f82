// A trap between `new` and its constructor call keeps both copies of the uninitialized object as one.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: BeforeConstructor::hot traps once for unstable_if
public class BeforeConstructor {
    final Object inner;
    final int value;

    BeforeConstructor(Object inner, int value) {
        this.inner = inner;
        this.value = value;
    }

    static int hot(int i) {
        BeforeConstructor outer = new BeforeConstructor(new BeforeConstructor(null, i < 3000 ? i : -i), i + 1);
        return outer.value * 3 + ((BeforeConstructor) outer.inner).value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
