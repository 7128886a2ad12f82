// A removed object that three inlined frames hold is one object after a trap in the innermost.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SharedAcrossFrames::hot keeps no allocation
// EXPECT: SharedAcrossFrames::hot inlines SharedAcrossFrames::inner
// EXPECT: SharedAcrossFrames::hot traps once for unstable_if
public class SharedAcrossFrames {
    int value;

    static void inner(SharedAcrossFrames box, int i) {
        if (i >= 3000) box.value += 1000;
    }

    static int middle(SharedAcrossFrames box, int i) {
        inner(box, i);
        return box.value++;
    }

    static int hot(int i) {
        SharedAcrossFrames box = new SharedAcrossFrames();
        box.value = i;
        return middle(box, i) * 3 + box.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
