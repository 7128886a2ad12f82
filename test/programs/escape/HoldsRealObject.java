// A removed object is the only way to a real one, which collections move meanwhile.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: HoldsRealObject::hot reaches tier 4
// OPTIONS(tier4, collect, sweep): -XX:CompileCommand=dontinline,HoldsRealObject::make
public class HoldsRealObject {
    int[] payload;

    static int[] make(int i) {
        return new int[] {i, -i};
    }

    static int hot(int i) {
        HoldsRealObject holder = new HoldsRealObject();
        holder.payload = make(i);
        int other = make(i + 1)[0] + make(i + 2)[1];
        if (i >= 3000) Trace.addClass(holder);
        return holder.payload[0] + other;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
