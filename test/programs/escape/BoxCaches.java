// A box from the cache is still the cached one after a trap, and one outside it is still itself alone.
// SOURCES: ../Inputs/Trace.java
// EXPECT: BoxCaches::hot traps for unstable_if
public class BoxCaches {
    static int hot(int i) {
        int value = i % 400 - 200;
        Integer box = value;
        Integer alias = box;
        Long wide = (long) value;
        Character letter = (char) (value & 255);
        if (i >= 3000) {
            Trace.add(box == alias);
            Trace.add(box == Integer.valueOf(value));
            Trace.add(wide == Long.valueOf(value));
            Trace.add(letter == Character.valueOf((char) (value & 255)));
        }
        return box + wide.intValue() + letter;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3800; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
