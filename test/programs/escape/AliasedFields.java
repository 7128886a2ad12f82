// Two fields of a removed object that name one removed object still do after a trap.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: AliasedFields::hot keeps no allocation
// STATS(tier4): deoptimizations.objects_rebuilt >= 2
public class AliasedFields {
    static class Cell {
        int value;
    }

    static class Pair {
        Cell left, right;
    }

    static int hot(int i) {
        Pair pair = new Pair();
        pair.left = pair.right = new Cell();
        pair.left.value = i;
        if (i >= 3000) {
            pair.right.value++;
            Trace.add(pair.left == pair.right);
        }
        return pair.left.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
