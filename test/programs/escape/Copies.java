// A clone or an array copy of a local object is a separate object, with the contents of that moment.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: Copies::hot reaches tier 4
public class Copies {
    static class Point implements Cloneable {
        int x;

        Point copy() {
            try {
                return (Point) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError();
            }
        }
    }

    static int hot(int i) {
        Point point = new Point();
        point.x = i;
        Point copy = point.copy();
        int[] source = {i, 2, 3};
        int[] target = new int[3];
        System.arraycopy(source, 0, target, 1, 2);
        point.x++;
        source[0]++;
        if (i >= 3000) Trace.add(copy == point);
        return point.x * 7 + copy.x * 5 + source[0] * 3 + target[1];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
