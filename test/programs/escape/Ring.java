// A ring of three removed objects is closed again after a trap.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: Ring::hot keeps no allocation
// STATS(tier4): deoptimizations.objects_rebuilt >= 3
public class Ring {
    Ring next;
    long value;

    static long hot(int i) {
        Ring a = new Ring(), b = new Ring(), c = new Ring();
        a.next = b;
        b.next = c;
        c.next = a;
        a.value = i;
        b.value = -3L * i;
        c.value = 7;
        if (i >= 3000) {
            for (int k = 0; k < i % 7; k++) a = a.next;
            Trace.add(a.next.next.next == a);
        }
        return a.value + a.next.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
