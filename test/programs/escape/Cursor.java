// An iterator vanishes, and comes back in the middle of its walk.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: Cursor::hot keeps no allocation
// EXPECT: Cursor::hot inlines Cursor::next
public class Cursor {
    final int[] items;
    int position;

    Cursor(int[] items) {
        this.items = items;
    }

    boolean hasNext() {
        return position < items.length;
    }

    int next() {
        return items[position++];
    }

    static final int[] ITEMS = {3, 1, 4, 1};

    static int hot(int i) {
        int sum = 0;
        for (Cursor cursor = new Cursor(ITEMS); cursor.hasNext();) {
            int item = cursor.next();
            sum += item < 0 ? cursor.position * 100 : item * i;
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) {
            if (i == 3000) ITEMS[2] = -1;
            Trace.add(hot(i));
        }
        Trace.print("walks");
    }
}
