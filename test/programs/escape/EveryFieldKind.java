// A removed object comes back with fields of every width, inherited ones too, and none spills into its neighbour.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: EveryFieldKind::hot keeps no allocation
// EXPECT: EveryFieldKind::hot traps once for unstable_if
public class EveryFieldKind {
    static class Narrow {
        boolean z;
        byte b;
        char c;
        short s;
    }

    static class Wide extends Narrow {
        byte untouched;
        int i;
        float f;
        long j;
        double d;
        Object o;
    }

    static void hot(int i) {
        Wide w = new Wide();
        w.z = (i & 1) == 0;
        w.b = (byte) -i;
        w.c = (char) -i;
        w.s = (short) (i * 99);
        w.i = -i;
        w.f = i / 3f;
        w.j = -1L << i;
        w.d = i / 7.0;
        w.o = "text";
        if (i < 3000) return;
        Trace.add(w.z);
        Trace.add(w.b);
        Trace.add(w.c);
        Trace.add(w.s);
        Trace.add(w.untouched);
        Trace.add(w.i);
        Trace.add(w.f);
        Trace.add(w.j);
        Trace.add(w.d);
        Trace.addClass(w.o);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) hot(i);
        Trace.print("fields");
    }
}
